// Exact decimal forms of floats. Doubling and halving a row of digits takes little code and no float arithmetic.
#pragma once

#include <stdbool.h>

enum {
    __WHOLE_DIGITS = 40,      // the largest float has 39
    __FRACTION_DIGITS = 152,  // half of the smallest has 150
};

// The value is 0.DIGITS times ten to the power `point`. The first and last digits are not 0, so zero has none.
struct __decimal {
    unsigned char* digits;
    unsigned char count;
    int point;
    unsigned char room[__WHOLE_DIGITS + __FRACTION_DIGITS];
};

// Halves the number whose digit values lie from `first` up to `end`, and returns the remainder.
static inline bool __halve_digits(unsigned char* first, unsigned char* end) {
    bool odd = false;
    for (unsigned char left = end - first; left; left--) {
        unsigned char digit = *first;
        if (odd) digit += 10;
        odd = digit & 1;
        *first++ = digit >> 1;
    }
    return odd;
}

// The magnitude of a finite value.
void __to_decimal(struct __decimal* decimal, float value);

// Keeps `count` digits, rounding to nearest and ties to even.
void __round_decimal(struct __decimal* decimal, int count);

static inline char __decimal_digit(const struct __decimal* decimal, int index) {
    return (unsigned)index < decimal->count ? '0' + decimal->digits[index] : '0';
}
