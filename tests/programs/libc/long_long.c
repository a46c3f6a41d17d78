/* The 64-bit operations that the library supplies, on numbers of every length. */
#include <stdio.h>

#include "seeded.h"

static uint64_t sum;

static void add(uint64_t value) { sum = (sum << 1 | sum >> 63) ^ value; }

static uint64_t random_number(void) {
    uint64_t high = next_random(), bits = high << 32 | next_random();
    return bits >> random_below(63) | 1;
}

int main(void) {
    for (int operation = 0; operation < 5; operation++) {
        for (int i = 0; i < 24; i++) {
            uint64_t a = random_number(), b = random_number();
            int64_t x = i & 1 ? -(int64_t)(a >> 1) : (int64_t)(a >> 1), y = i & 2 ? -(int64_t)b : (int64_t)b;
            unsigned count = random_below(64);
            if (operation == 0) add(a * b);
            if (operation == 1) add(a / b), add(a % b), add(~a / ~b), add(~a % ~b);
            if (operation == 2) add(x / y), add(x % y);
            if (operation == 3) add(a << count), add(a >> count), add(x >> count);
            if (operation == 4) add(bits_in(~a)), add(bits_in(x)), add((uint64_t)(float)a), add((int64_t)(float)x);
        }
        printf("%016llx\n", (unsigned long long)sum);
    }
    return 0;
}
