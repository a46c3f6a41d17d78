// The sign, class, mantissa and exponent of a float.
#include "real.h"

unsigned __float_class(float x) {
    uint32_t bits = __magnitude_bits(x);
    if (bits >= __FLOAT_INFINITY) return bits == __FLOAT_INFINITY ? FP_INFINITE : FP_NAN;
    return bits >= __FLOAT_UNIT ? FP_NORMAL : bits ? FP_SUBNORMAL : FP_ZERO;
}

int __float_sign(float x) { return __is_negative(x); }

float fabsf(float x) { return __magnitude(x); }
float copysignf(float x, float sign) { return __signed_like(sign, __magnitude(x)); }
float fminf(float x, float y) { return x < y || __is_nan(y) ? x : y; }
float fmaxf(float x, float y) { return x > y || __is_nan(y) ? x : y; }

__ALSO_DOUBLE(fabs)
__ALSO_DOUBLE_2(copysign)
__ALSO_DOUBLE_2(fmin)
__ALSO_DOUBLE_2(fmax)
