/* Digs mazes with an explicit stack, and solves them breadth first. */
#include "bench.h"

#define SIDE 23

struct point { signed char x, y; };

static const struct point steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static unsigned char doors[SIDE][SIDE];
static int distance[SIDE][SIDE];
static struct point work[SIDE * SIDE];

static struct point beside(struct point p, int direction) {
    p.x += steps[direction].x;
    p.y += steps[direction].y;
    return p;
}

static int inside(struct point p) { return p.x >= 0 && p.x < SIDE && p.y >= 0 && p.y < SIDE; }

static void dig(void) {
    int top = 0, x, y;
    for (y = 0; y < SIDE; y++)
        for (x = 0; x < SIDE; x++) {
            doors[y][x] = 0;
            distance[y][x] = -1;
        }
    work[0].x = work[0].y = 0;
    while (top >= 0) {
        struct point here = work[top];
        int direction = next_random() >> 5 & 3, tries;
        for (tries = 0; tries < 4; tries++, direction = (direction + 1) & 3) {
            struct point there = beside(here, direction);
            if (!inside(there) || doors[there.y][there.x]) continue;
            doors[here.y][here.x] |= 1 << direction;
            doors[there.y][there.x] |= 1 << (direction ^ 2);
            work[++top] = there;
            break;
        }
        if (tries == 4) top--;
    }
}

static int solve(void) {
    struct point *head = work, *tail = work + 1;
    distance[0][0] = 0;
    while (head < tail) {
        struct point here = *head++;
        int direction;
        for (direction = 0; direction < 4; direction++) {
            struct point there = beside(here, direction);
            if (!(doors[here.y][here.x] >> direction & 1) || distance[there.y][there.x] >= 0) continue;
            distance[there.y][there.x] = distance[here.y][here.x] + 1;
            *tail++ = there;
        }
    }
    return distance[SIDE - 1][SIDE - 1];
}

int main(void) {
    int round;
    start_random();
    for (round = 0; round < 3; round++) {
        dig();
        report("path", solve());
    }
    return 0;
}
