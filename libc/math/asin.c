// The inverse sine and cosine.
#include "real.h"

// asin(s) - s, where z is the square of s and at most 1/4.
static float beyond_linear(float s, float z) {
    static const float series[] = {0.0388928524f, 0.026095826f, 0.0450888f, 0.07498228f, 0.16666685f};
    return s * z * __POLYNOMIAL(z, series);
}

// acos |x| in two parts, for |x| from 1/2 up: it is twice the inverse sine of the root of (1 - |x|) / 2.
static float near_one(float x, float* low) {
    const float z = 0.5f * (1 - __magnitude(x)), s = sqrtf(z);
    *low = beyond_linear(s + s, z);
    return s + s;
}

float asinf(float x) {
    if (__magnitude_bits(x) > __bits_of(1.0f)) return __domain_error();
    if (__is_below(x, 0.5f)) return x + beyond_linear(x, x * x);
    float low, high = near_one(x, &low);
    const float eighth_turn = __HALF_PI_HIGH / 2;  // taken in two steps, the first of which rounds little or not at all
    return __signed_like(x, eighth_turn + ((eighth_turn - high) - (low - __HALF_PI_LOW)));
}

float acosf(float x) {
    if (__magnitude_bits(x) > __bits_of(1.0f)) return __domain_error();
    if (__is_below(x, 0.5f)) return __HALF_PI_HIGH - (x + (beyond_linear(x, x * x) - __HALF_PI_LOW));
    float low, high = near_one(x, &low);
    return __is_negative(x) ? 2 * __HALF_PI_HIGH - (high + (low - 2 * __HALF_PI_LOW)) : high + low;
}

__ALSO_DOUBLE(asin)
__ALSO_DOUBLE(acos)
