// Arithmetic by a constant in a hot loop takes short cuts, which must agree
// with the general routines.
#include <stdio.h>
#include <string.h>

static volatile long unknown_long;
static volatile float unknown_float;
static unsigned faults;

#define CHECK_PRODUCT(x, k) (unknown_long = (k), faults += (x) * (k) != (x) * (unsigned long)unknown_long)
#define CHECK_DIVISION(x, k) (faults += !is_division(x, k, (x) / (k), (x) % (k)))
#define CHECK_SCALING(x, k) (unknown_float = (k), faults += differ((x) * (k), (x)*unknown_float))

static int differ(float a, float b) { return memcmp(&a, &b, sizeof a) != 0; }

// It must not divide: with the general signed routine in the program, the short one is not used.
static int is_division(long dividend, long divisor, long quotient, long rest) {
    unknown_long = divisor;
    if (dividend < 0 ? rest > 0 || rest <= -divisor : rest < 0 || rest >= divisor) return 0;
    return (long long)quotient * unknown_long + rest == dividend;
}

int main(void) {
    unsigned long x = 1;
    for (int round = 0; round < 100; round++) {
        x = x * 69069 + 5;
        CHECK_PRODUCT(x, 10000UL);
        CHECK_PRODUCT(x, 86400UL);
        CHECK_PRODUCT(x, 0x01000193UL);
        CHECK_PRODUCT(x, 0x01010101UL);
        CHECK_PRODUCT(x, 0x0300FF07UL);
        CHECK_PRODUCT(x, 0xFF00FFFFUL);
        const long signed_x = (long)x >> (round & 31);
        const unsigned char small = round | 1;
        CHECK_DIVISION(signed_x, small);
        CHECK_DIVISION(signed_x, 1000);
        CHECK_DIVISION(signed_x, 32767);
        float real;
        memcpy(&real, &x, sizeof real);
        CHECK_SCALING(real, 0.5f);
        CHECK_SCALING(real, -0x1p63f);
        CHECK_SCALING(real, 0x1p-63f);
        CHECK_SCALING(real, 0x1p64f);
    }
    printf("%u faults\n", faults);
}
