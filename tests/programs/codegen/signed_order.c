// Signed comparisons with an operand in memory, across the whole range, and branches on the carry of a shift.
#include <stdio.h>

int values[] = {-32767 - 1, -32767, -256, -1, 0, 1, 255, 256, 32767};
volatile unsigned char count = 9;

__attribute__((noinline)) static unsigned below(const int *list, int bound) {
    unsigned found = 0;
    for (unsigned char n = count; n; n--)
        if (*list++ < bound) found++;
    return found;
}

__attribute__((noinline)) static unsigned mix(unsigned x) {
    for (unsigned char n = count; n; n--) x = x & 0x8000 ? (x << 1) ^ 0x1021 : x << 1;
    for (unsigned char n = count; n; n--) x = x & 1 ? (x >> 1) ^ 0xa001 : x >> 1;
    return x;
}

int main(void) {
    for (int i = 0; i < count; i++) printf("%u %x\n", below(values, values[i]), mix(values[i]));
    return 0;
}
