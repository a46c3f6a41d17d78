// Parameters that recursion passes on, sometimes changed or exchanged, and locals that only some calls need.
#include <stdio.h>

#define KEEP __attribute__((noinline))

static volatile int zero;
static int totals[3];

// `scale` changes for one call, and must be back afterwards.
static KEEP void walk(int depth, int* total, int scale) {
    if (depth == 0) {
        *total += scale;
        return;
    }
    walk(depth - 1, total, scale);
    walk(depth - 1, total, scale);
    if (depth == 3) walk(1, total + 1, scale + 10);
    walk(depth - 1, total, scale);
    *total ^= depth;
}

static KEEP int odd(int depth, int left, int right);
static KEEP int even(int depth, int left, int right) {
    if (depth == 0) return left;
    return (odd(depth - 1, left, right) * 3 + odd(depth - 1, left, right) + odd(depth - 1, right, left)) & 0xfff;
}
static KEEP int odd(int depth, int left, int right) {
    if (depth == 0) return right;
    return (even(depth - 1, left, right) + even(depth - 1, left, right) * 5 + 1) & 0xfff;
}

struct link {
    const struct link* outer;
    int value;
};
static KEEP int nest(const struct link* outer, int depth) {
    if (depth == 0) return outer->value + (outer->outer ? outer->outer->value : 0);
    if (depth == 7) return -1;
    const struct link own = {outer, outer->value + depth};
    const int first = nest(&own, depth - 1);
    if (first & 1) return first;
    return first + nest(&own, depth / 2);
}

// The local is still in use where the paths have met.
static KEEP int borrow(int* given, int depth) {
    int own[2];
    if (depth > 0) {
        own[0] = borrow(given, depth - 1);
        own[1] = depth;
        given = own;
    }
    totals[2] = printf("%s", zero ? "?" : "");
    return given[zero] + given[zero + 1];
}

int main(void) {
    for (int round = 1; round < 9; round++) {
        int pair[2] = {round, 2};
        const struct link top = {NULL, round};
        walk(4 + zero, totals + (round & 1), round);
        printf("%d %d %d", totals[0], totals[1], totals[2]);
        printf(" %d %d", even(round + zero, round, 100), odd(4 + zero, 7, round));
        printf(" %d %d\n", nest(&top, round + zero), borrow(pair, round));
    }
    return 0;
}
