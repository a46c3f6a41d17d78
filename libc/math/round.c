// Rounding to whole numbers.
#include "real.h"

typedef enum { TOWARDS_ZERO, AWAY_FROM_ZERO, HALF_AWAY } Direction;

static float to_whole(float x, Direction direction) {
    unsigned char exponent = __biased_exponent(x);
    if (exponent >= __FLOAT_BIAS + 23) return x;
    if (exponent < __FLOAT_BIAS) {
        bool is_one =
            direction == HALF_AWAY ? exponent == __FLOAT_BIAS - 1 : direction == AWAY_FROM_ZERO && __magnitude_bits(x);
        return __signed_like(x, is_one ? 1.0f : 0.0f);
    }
    uint32_t bits = __bits_of(x), fraction = __FLOAT_FRACTION >> (unsigned char)(exponent - __FLOAT_BIAS);
    if (direction == AWAY_FROM_ZERO) bits += fraction;
    if (direction == HALF_AWAY) bits += (fraction >> 1) + 1;
    return __float_of(bits & ~fraction);
}

float truncf(float x) { return to_whole(x, TOWARDS_ZERO); }
float floorf(float x) { return to_whole(x, __is_negative(x) ? AWAY_FROM_ZERO : TOWARDS_ZERO); }
float ceilf(float x) { return to_whole(x, __is_negative(x) ? TOWARDS_ZERO : AWAY_FROM_ZERO); }
float roundf(float x) { return to_whole(x, HALF_AWAY); }

// From 2 to the 23 on every float is whole, so the addition rounds.
float rintf(float x) {
    const float whole = 8388608.0f;
    return __is_below(x, whole) ? __signed_like(x, (__magnitude(x) + whole) - whole) : x;
}

float modff(float x, float* whole) {
    *whole = truncf(x);
    return __signed_like(x, __magnitude_bits(x) == __FLOAT_INFINITY ? 0.0f : __magnitude(x - *whole));
}

double modf(double x, void* whole) { return modff(x, whole); }
long lroundf(float x) { return roundf(x); }
long lround(double x) { return roundf(x); }
long lrintf(float x) { return rintf(x); }
long lrint(double x) { return rintf(x); }

__ALSO_DOUBLE(trunc)
__ALSO_DOUBLE(floor)
__ALSO_DOUBLE(ceil)
__ALSO_DOUBLE(round)
__ALSO_DOUBLE(rint)
