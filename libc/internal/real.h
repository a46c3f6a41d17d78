// What the mathematical functions share. Their polynomials interpolate at Chebyshev points.
#pragma once

#include <errno.h>
#include <math.h>

#include "float_bits.h"

// Constants in two parts carry more bits than one float. A high part of 12 bits multiplies exactly by another.
#define __HALF_PI_HIGH 1.5707964f
#define __HALF_PI_LOW (-4.371139e-08f)
#define __LN2_HIGH 0.69311523f
#define __LN2_LOW (3.1946185e-05f)

static inline float __top_12_bits(float x) { return __float_of(__bits_of(x) & UINT32_C(0xFFFFF000)); }
static inline float __negated_if(bool negate, float x) { return negate ? -x : x; }
static inline bool __is_finite(float x) { return __biased_exponent(x) != __FLOAT_SPECIAL; }

// Whether |x| < limit, by integer comparison. It is false for a NaN.
static inline bool __is_below(float x, float limit) { return __magnitude_bits(x) < __bits_of(limit); }

static inline float __domain_error(void) {
    errno = EDOM;
    return __float_of(__FLOAT_NAN);
}

static inline float __range_error(float result) {
    errno = ERANGE;
    return result;
}

// The coefficients start with that of the highest power.
float __polynomial(float x, const float* coefficients, unsigned char count);
#define __POLYNOMIAL(x, coefficients) __polynomial(x, coefficients, sizeof(coefficients) / sizeof(float))

// The mantissa, with its top bit at __FLOAT_UNIT, and the biased exponent of a finite number that is not zero.
uint32_t __unpack_float(float x, int* exponent);
float __scale_float(float x, int power);  // ldexp

// The nearest integer to a value that fits.
static inline int __nearest_int(float x) { return (int)(x + __signed_like(x, 0.5f)); }

float __exp_reduced(float r, int power);  // 2 to the `power`, times e to the r, for |r| up to ln 2 / 2
float __exp_scaled(float x, int power);   // the same for any x
float __exp2_parts(float high, float low);

// log2 of a positive finite number, as a high part of 12 bits and a low part.
float __log2_parts(float x, float* low);

// An angle as a number of quarter turns, and a rest of at most 0.8 in magnitude.
struct __angle {
    float rest;
    signed char excess;  // what rounding took from the magnitude of `rest`, in 256ths of its last place
    unsigned char quarters;
};
void __reduce_angle(struct __angle* angle, float magnitude);

// Defines the `double` name of a function; the two types have the same format.
#define __ALSO_DOUBLE(name) \
    double name(double x) { return name##f(x); }
#define __ALSO_DOUBLE_2(name) \
    double name(double x, double y) { return name##f(x, y); }
