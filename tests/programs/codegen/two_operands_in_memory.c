/* Both operands lie in memory, behind one pointer or in statics, and neighbouring members are reached one from another. */
#include <stdio.h>

struct account {
    char tag[5];
    long balance, limit;
    unsigned hits, misses;
    char padding[60];
};

static struct account accounts[2], far_one;
static struct account *volatile chosen = &accounts[1];
static long near_left, near_right;
static volatile long start = 0x12fff0;

__attribute__((noinline)) static int settle(struct account *a) {
    a->limit -= a->balance;
    a->balance ^= a->limit;
    a->misses += a->hits;
    a->hits >>= 1;
    return (a->balance < a->limit) + 2 * (a->hits == a->misses);
}

__attribute__((noinline)) static int settle_statics(void) {
    far_one.limit += far_one.balance;
    near_right -= near_left;
    near_left ^= far_one.limit;
    return (far_one.balance > far_one.limit) + 2 * (near_left < near_right);
}

int main(void) {
    struct account *a = chosen;
    unsigned order = 0;
    a->balance = far_one.balance = near_left = start;
    a->limit = far_one.limit = near_right = -3 * start;
    a->hits = (unsigned)start;
    for (int i = 0; i < 100; i++) order = order * 3 + settle(a) + settle_statics();
    printf("%lx %lx %x %lx %lx %lx %x\n", a->balance, a->limit, a->misses, far_one.limit, near_left, near_right, order);
    return 0;
}
