/* Rotations by one bit go through the carry, and a constant shifted by a variable count comes from a table. */
#include <stdio.h>

static volatile unsigned char byte = 0x81;
static volatile unsigned word = 0x8421;
static volatile unsigned long wide = 0x80402011;

int main(void) {
    unsigned char b = byte;
    unsigned w = word, sum = 0, n, round;
    unsigned long l = wide, total = 0;

    printf("%x %x\n", (unsigned char)(b << 1 | b >> 7), (unsigned char)(b >> 1 | b << 7));
    printf("%x %x\n", w << 1 | w >> 15, w >> 1 | w << 15);
    printf("%lx %lx\n", l << 1 | l >> 31, l >> 1 | l << 31);
    for (round = 0; round < 1000; round++) {
        n = (round + byte) & 31;
        sum += (5u << (n & 15)) ^ (0xC001u >> (n & 15));
        total += (3UL << n) + (wide >> n & 1 ? 0x80000000UL >> n : 0);
    }
    printf("%u %lu\n", sum, total);
    return 0;
}
