// Busy copies and fills of every size round the steps of their routines. Each must stop at its last byte.
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))

static unsigned char from[1100], to[1100];
static volatile unsigned zero;
static unsigned faults;

static KEEP void copy(unsigned size) { memcpy(to + 1 + zero, from, size); }
static KEEP void fill(unsigned size) { memset(to + 1 + zero, 7, size); }

// Also clears what it has checked.
static KEEP void check(unsigned size, int isFill) {
    for (unsigned i = 0; i < size; i++) {
        faults += to[i + 1] != (isFill ? 7 : from[i]);
        to[i + 1] = 0;
    }
    for (unsigned i = 1; i <= 17; i++) faults += to[size + i] != 0;
    faults += to[0] != 0;
}

#define CONSTANT(size) \
    memcpy(to + 1 + zero, from, size), check(size, 0), memset(to + 1 + zero, 7, size), check(size, 1), \
        memset(to + 1, 7, size), check(size, 1)

int main(void) {
    for (unsigned i = 0; i < sizeof from; i++) faults += to[i], from[i] = i % 251 + 1;
    for (unsigned size = 0; size < 1030; size += size % 256 < 35 || size % 256 > 252 ? 1 : 109) {
        copy(size), check(size, 0);
        fill(size), check(size, 1);
        for (int k = 0; k < 100 && size + k < 2; k++) CONSTANT(5), CONSTANT(25), CONSTANT(128), CONSTANT(257);
    }
    printf("%u faults\n", faults);
    return 0;
}
