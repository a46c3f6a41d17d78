// Powers, as 2 to the (y log2 x) with a logarithm of extra precision.
#include "real.h"

// Repeated multiplication is right while only the last product is rounded. It makes pow(10, 2) exactly 100.
static bool multiply_out(float x, unsigned char count, float* result) {
    int unused;
    uint32_t odd = __unpack_float(x, &unused);
    while (!(odd & 1)) odd >>= 1;
    const float growth = odd;
    float digits = growth;
    *result = x;
    while (--count) {
        if (!__is_below(digits, 16777216.0f)) return false;
        digits *= growth;
        *result *= x;
    }
    return __biased_exponent(*result) && __is_finite(*result);
}

static float positive_power(float x, float y, bool is_whole) {
    if (__bits_of(x) == __bits_of(1.0f)) return x;
    if (!__bits_of(x) || !__is_finite(x) || !__is_finite(y)) {
        if (__is_below(x, 1.0f) != __is_negative(y)) return 0;
        return __bits_of(x) ? INFINITY : __range_error(INFINITY);
    }
    if (__bits_of(y) == __bits_of(0.5f)) return sqrtf(x);
    float result;
    if (is_whole && __bits_of(y) <= __bits_of(16.0f) && multiply_out(x, (int)y, &result)) return result;
    float low, high = __log2_parts(x, &low), y_high = __top_12_bits(y);
    return __exp2_parts(y_high * high, (y - y_high) * high + y * low);
}

float powf(float x, float y) {
    if (!__magnitude_bits(y) || __bits_of(x) == __bits_of(1.0f)) return 1;
    if (__is_nan(x) || __is_nan(y)) return __domain_error();
    const bool is_whole = __bits_of(truncf(y)) == __bits_of(y);
    bool is_negative = false;
    if (__is_negative(x)) {
        if (!is_whole && __magnitude_bits(x) && __is_finite(x)) return __domain_error();
        is_negative = is_whole && __is_below(y, 16777216.0f) && (int32_t)y & 1;
    }
    return __negated_if(is_negative, positive_power(__magnitude(x), y, is_whole));
}

// One step of Newton's method removes the error that the inexact third brings.
float cbrtf(float x) {
    if (!__magnitude_bits(x) || !__is_finite(x)) return x;
    const float root = __signed_like(x, positive_power(__magnitude(x), 1.0f / 3, false));
    return root + (x / (root * root) - root) / 3;
}

__ALSO_DOUBLE_2(pow)
__ALSO_DOUBLE(cbrt)
