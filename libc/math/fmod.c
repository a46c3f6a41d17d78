// The exact remainder, by long division of the mantissas.
#include "real.h"

float fmodf(float x, float y) {
    if (!__is_finite(x) || __is_nan(y) || !__magnitude_bits(y)) return __domain_error();
    if (__is_below(x, __magnitude(y))) return x;
    int exponent, last;
    uint32_t rest = __unpack_float(x, &exponent);
    const uint32_t divisor = __unpack_float(y, &last);
    for (;; exponent--, rest <<= 1) {
        if (rest >= divisor) rest -= divisor;
        if (exponent == last) break;
    }
    return __signed_like(x, __scale_float(rest, last - (__FLOAT_BIAS + 23)));
}

__ALSO_DOUBLE_2(fmod)
