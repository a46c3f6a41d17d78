/* A state machine receives byte-stuffed frames with Fletcher checksums from a noisy line, through a ring buffer. */
#include "bench.h"

enum { FLAG = 0x7e, ESCAPE = 0x7d };
enum phase { HUNTING, LENGTH, PAYLOAD, CHECK_LOW, CHECK_HIGH };

struct ring { uint8_t head, tail, bytes[128]; };
struct checksum { uint8_t low, high; };
struct receiver {
    enum phase phase;
    uint8_t escaped, length, count, payload[32];
    struct checksum check;
    unsigned good, bad;
    uint32_t sum;
};

static struct ring line;
static struct receiver receivers[2];

static void put(uint8_t byte) {
    if ((next_random() & 255) == 0) byte ^= 4;
    line.bytes[line.head++ & 127] = byte;
}

static void put_stuffed(uint8_t byte) {
    if (byte == FLAG || byte == ESCAPE) {
        put(ESCAPE);
        byte ^= 0x20;
    }
    put(byte);
}

static void add(struct checksum *check, uint8_t byte) {
    check->low += byte;
    check->high += check->low;
}

static void send(void) {
    struct checksum check = {0, 0};
    uint8_t length = 1 + (next_random() & 31), byte = next_random() >> 8;
    put(FLAG);
    put_stuffed(length);
    while (length--) {
        add(&check, byte += 29);
        put_stuffed(byte);
    }
    put_stuffed(check.low);
    put_stuffed(check.high);
}

static void receive(struct receiver *r, uint8_t byte) {
    uint8_t i;
    if (byte == FLAG) {
        r->phase = LENGTH;
        r->escaped = r->count = r->check.low = r->check.high = 0;
        return;
    }
    if (byte == ESCAPE) {
        r->escaped = 1;
        return;
    }
    if (r->escaped) byte ^= 0x20;
    r->escaped = 0;
    switch (r->phase) {
    case HUNTING: break;
    case LENGTH:
        r->length = byte;
        r->phase = byte && byte <= sizeof r->payload ? PAYLOAD : HUNTING;
        break;
    case PAYLOAD:
        add(&r->check, r->payload[r->count] = byte);
        if (++r->count == r->length) r->phase = CHECK_LOW;
        break;
    case CHECK_LOW:
        r->phase = byte == r->check.low ? CHECK_HIGH : HUNTING;
        r->bad += r->phase == HUNTING;
        break;
    case CHECK_HIGH:
        r->phase = HUNTING;
        if (byte != r->check.high) break;
        r->good++;
        for (i = 0; i < r->length; i++) r->sum += r->payload[i];
        break;
    }
}

int main(void) {
    int frame;
    start_random();
    for (frame = 0; frame < 400; frame++) {
        send();
        while (line.tail != line.head) receive(&receivers[frame & 1], line.bytes[line.tail++ & 127]);
    }
    report("good", receivers[0].good + receivers[1].good);
    report("bad", receivers[0].bad + receivers[1].bad);
    report("sum", receivers[0].sum ^ receivers[1].sum);
    return 0;
}
