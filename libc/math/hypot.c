// The length of a vector, scaled so that the squares stay in range.
#include "real.h"

float hypotf(float x, float y) {
    if (__magnitude_bits(x) == __FLOAT_INFINITY || __magnitude_bits(y) == __FLOAT_INFINITY) return INFINITY;
    const float larger = __is_below(x, __magnitude(y)) ? y : x;
    if (!__is_below(larger, 1e18f) || __is_below(larger, 1e-14f)) {
        const int power = __is_below(larger, 1.0f) ? -100 : 70;
        const float scale = __scale_float(1, -power);
        x *= scale;
        y *= scale;
        return __scale_float(sqrtf(x * x + y * y), power);
    }
    return sqrtf(x * x + y * y);
}

__ALSO_DOUBLE_2(hypot)
