// A float as exact decimal digits.
#include "decimal.h"
#include "float_bits.h"
#include "text.h"

static void trim(struct __decimal* decimal) {
    while (decimal->count && !decimal->digits[decimal->count - 1]) decimal->count--;
    if (!decimal->count) decimal->point = 1;
}

void __to_decimal(struct __decimal* decimal, float value) {
    unsigned char* const point = decimal->room + __WHOLE_DIGITS;
    unsigned char *first = point, *end = point;
    uint32_t mantissa = __bits_of(value) & __FLOAT_FRACTION;
    unsigned char exponent = __biased_exponent(value);
    if (exponent) {
        mantissa |= __FLOAT_UNIT;
    } else {
        exponent = 1;
    }
    // The mantissa's bits enter from the top until none is left; `scale` is the power of two still to apply.
    int scale = exponent - (__FLOAT_BIAS - 1);
    for (mantissa <<= 8; mantissa || scale > 0; mantissa <<= 1, scale--) {
        first = __double_digits(first, end, (int32_t)mantissa < 0, 10);
    }
    for (; scale && first != end; scale++) {
        if (__halve_digits(first, end)) *end++ = 5;
        if (!*first) first++;
    }
    decimal->digits = first;
    decimal->count = end - first;
    decimal->point = point - first;
    trim(decimal);
}

void __round_decimal(struct __decimal* decimal, int count) {
    if (count >= decimal->count) return;
    unsigned char* digits = decimal->digits;
    unsigned char kept = 0;
    if (count >= 0) {
        kept = count;
        unsigned char next = digits[kept];
        if (next > 5 || (next == 5 && (kept + 1 != decimal->count || (kept && digits[kept - 1] & 1)))) {
            while (kept && digits[kept - 1] == 9) kept--;
            if (kept) {
                digits[kept - 1]++;
            } else {
                digits[kept++] = 1;
                decimal->point++;
            }
        }
    }
    decimal->count = kept;
    trim(decimal);
}
