/* Long numbers of every length, and those next to each power of the base, print as division says that they should. */
#include <stdio.h>

#include "seeded.h"

static unsigned checked, wrong;

static void check(const char* format, unsigned char base, unsigned long value) {
    char text[12], expected[12], *first = expected + 11;
    sprintf(text, format, value);
    *first = 0;
    do *--first = "0123456789abcdef"[value % base];
    while (value /= base);
    checked++;
    wrong += strcmp(text, first) != 0;
}

static void check_base(const char* format, unsigned char base) {
    for (uint32_t power = 1;; power *= base) {
        for (int step = -1; step <= 1; step++) check(format, base, power + step);
        if (power > UINT32_MAX / base) break;
    }
    for (int shift = 0; shift < 32; shift++) check(format, base, next_random() >> shift);
}

int main(void) {
    check_base("%lu", 10);
    check_base("%lo", 8);
    check_base("%lx", 16);
    printf("%u checked, %u wrong\n", checked, wrong);
    return 0;
}
