// Sums and differences whose upper bytes only follow a carry, and quotients of a long that a digit decides.
#include <stdint.h>
#include <stdio.h>

static volatile uint16_t values[] = {0, 1, 9, 255, 256, 0x7fff, 0x8000, 0xffff};

int main(void) {
    uint32_t sum = 0;
    for (int i = 0; i < 8; i++) {
        for (int k = 0; k < 8; k++) {
            const uint16_t a = values[i], b = values[k];
            sum = sum * 3 + ((uint32_t)a + b);
            sum = sum * 3 + ((uint32_t)a - b);
            sum = sum * 3 + ((uint32_t)(uint8_t)a - (uint8_t)b);
            sum = sum * 3 + ((uint32_t)(uint8_t)a + b >> 8);
            sum = sum * 3 + ((uint32_t)a - 300) + (300 - (uint32_t)b >> 16);
            sum = sum * 3 + (a == b) * (uint32_t)70000 + ((int16_t)a < 0) + 2 * ((int16_t)b >= 0);
            for (uint8_t digit = 0; digit < 20; digit++)
                sum = sum * 3 + (INT32_MAX - (a + digit & 15)) / 10 + (((uint32_t)b << digit & 0x8000) != 0) +
                      2 * ((int8_t)((uint8_t)a << (digit & 7)) < 0);
        }
    }
    printf("%lu\n", (unsigned long)sum);
    return 0;
}
