// Taking out and applying powers of two.
#include "real.h"

uint32_t __unpack_float(float x, int* exponent) {
    uint32_t mantissa = __bits_of(x) & __FLOAT_FRACTION;
    int biased = __biased_exponent(x);
    if (!biased) {
        for (mantissa <<= 1; !(mantissa & __FLOAT_UNIT); mantissa <<= 1) biased--;
    }
    *exponent = biased;
    return mantissa | __FLOAT_UNIT;
}

static bool has_exponent(float x) { return __magnitude_bits(x) && __is_finite(x); }

float __scale_float(float x, int power) {
    enum { BEYOND_RANGE = 300 };
    if (!has_exponent(x)) return x;
    int exponent;
    uint32_t bits = __unpack_float(x, &exponent);
    exponent += power > BEYOND_RANGE ? BEYOND_RANGE : power < -BEYOND_RANGE ? -BEYOND_RANGE : power;
    if (exponent >= __FLOAT_SPECIAL) {
        errno = ERANGE;
        bits = __FLOAT_INFINITY;
    } else if (exponent > 0) {
        bits += (uint32_t)(unsigned char)(exponent - 1) << 23;
    } else {
        bool half = false, more = false;
        for (; exponent <= 0; exponent++) {
            more |= half;
            half = bits & 1;
            bits >>= 1;
        }
        if (half && (more || bits & 1)) bits++;
        if (!bits) errno = ERANGE;
    }
    return __signed_like(x, __float_of(bits));
}

float ldexpf(float x, int power) { return __scale_float(x, power); }
float scalbnf(float x, int power) { return __scale_float(x, power); }
double ldexp(double x, int power) { return __scale_float(x, power); }
double scalbn(double x, int power) { return __scale_float(x, power); }

float frexpf(float x, int* power) {
    *power = 0;
    if (!has_exponent(x)) return x;
    uint32_t fraction = __unpack_float(x, power) & __FLOAT_FRACTION;
    *power -= __FLOAT_BIAS - 1;
    return __signed_like(x, __float_of(fraction | __bits_of(0.5f)));
}

double frexp(double x, int* power) { return frexpf(x, power); }
