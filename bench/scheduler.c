/* Discrete events in a binary heap, handled through function pointers. */
#include "bench.h"

struct counter { unsigned waiting, served, longest; char busy; };
struct event {
    unsigned time;
    struct counter *counter;
    void (*handle)(struct counter *);
};

static struct event heap[16];
static unsigned pending, now;
static struct counter counters[5];

static void schedule(unsigned delay, void (*handle)(struct counter *), struct counter *counter) {
    unsigned at = pending++, time = now + delay;
    for (; at && heap[(at - 1) / 2].time > time; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at].time = time;
    heap[at].counter = counter;
    heap[at].handle = handle;
}

static struct event take_first(void) {
    struct event first = heap[0], *last = &heap[--pending];
    unsigned at = 0, child;
    while ((child = 2 * at + 1) < pending) {
        if (child + 1 < pending && heap[child + 1].time < heap[child].time) child++;
        if (heap[child].time >= last->time) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = *last;
    return first;
}

static void serve(struct counter *counter) {
    counter->busy = counter->waiting != 0;
    if (!counter->busy) return;
    counter->waiting--;
    counter->served++;
    schedule(1 + next_random() % 29, serve, counter);
}

static void arrive(struct counter *counter) {
    if (++counter->waiting > counter->longest) counter->longest = counter->waiting;
    if (!counter->busy) serve(counter);
    schedule(1 + (next_random() & 31), arrive, counter);
}

int main(void) {
    int i;
    start_random();
    for (i = 0; i < 5; i++) schedule(i, arrive, &counters[i]);
    while (now < 3000) {
        struct event event = take_first();
        now = event.time;
        event.handle(event.counter);
    }
    for (i = 0; i < 5; i++) report("counter", (uint32_t)counters[i].served << 16 | counters[i].longest);
    return 0;
}
