// The inverse tangent.
#include "real.h"

// atan(t) - t, for |t| up to 0.6.
static float beyond_linear(float t) {
    static const float series[] = {0.033365417f, -0.07626837f, 0.10860997f, -0.14265564f, 0.19999392f, -0.3333333f};
    return t * (t * t * __POLYNOMIAL(t * t, series));
}

// The angle of a point whose coordinates are not negative; or, if `is_mirrored`, pi less that.
static float angle_of(float y, float x, bool is_mirrored) {
    float t = y / x, quarters = 0;  // the angle is so many quarter turns, and atan(t)
    if (!__is_below(t, 1 / 0.6f)) {
        t = -(x / y);
        quarters = 1;
    } else if (!__is_below(t, 0.6f)) {
        t = __is_below(x, 1e37f) ? (y - x) / (y + x) : (t - 1) / (t + 1);
        quarters = 0.5f;
    }
    if (is_mirrored) {
        t = -t;
        quarters = 2 - quarters;
    }
    return quarters * __HALF_PI_HIGH + (t + (beyond_linear(t) + quarters * __HALF_PI_LOW));
}

float atan2f(float y, float x) {
    if (__is_nan(x) || __is_nan(y)) return __domain_error();
    float rise = __magnitude(y), run = __magnitude(x);
    if (!__bits_of(rise)) run = 1;
    if (!__is_finite(rise) && !__is_finite(run)) rise = run = 1;
    return __signed_like(y, angle_of(rise, run, __is_negative(x)));
}

float atanf(float x) { return atan2f(x, 1); }

__ALSO_DOUBLE(atan)
__ALSO_DOUBLE_2(atan2)
