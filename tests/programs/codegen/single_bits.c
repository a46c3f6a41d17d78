// A bit that a variable picks, a shifted value that is compared, and comparisons as numbers.
#include <stdio.h>

static volatile unsigned char bytes[] = {0x00, 0x01, 0x80, 0x5a, 0xff};
static volatile int words[] = {0, 1, -32767 - 1, 0x1234, -2};
static volatile long longs[] = {0, 1, 0x12345678, -2, 0x40008000};

int main(void) {
    unsigned sum = 0;
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 5; i++) {
            const unsigned char byte = bytes[i];
            const int word = words[i];
            const long wide = longs[i];
            for (unsigned char n = 0; n < 32; n++) {
                sum = sum * 3 + (byte >> (n & 7) & 1);
                sum = sum * 3 + ((signed char)byte >> (n & 15) & 1);
                sum = sum * 3 + (word >> (n & 15) & 1);
                sum = sum * 3 + (int)(wide >> n & 1);
            }
            sum = sum * 3 + (byte >> 2 == 0x16) + 2 * (byte >> 2 == 0x56) + 4 * (word >> 3 == -1);
            sum = sum * 3 + (word >> 4 == 0x123) + 2 * (word >> 4 == 0x800) + 4 * ((unsigned short)word >> 4 == 0x800);
            sum = sum * 3 + (byte < 0x5a) + 2 * (byte < 0x5b) + 4 * (byte == 0) + 8 * (byte < 255);
            sum &= 0xffff;
        }
    }
    printf("%u\n", sum);
    return 0;
}
