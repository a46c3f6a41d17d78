// Powers of e and of 2.
#include "real.h"

float __exp_reduced(float r, int power) {
    static const float series[] = {0.00139269181f, 0.008363767f, 0.04166655f, 0.16666573f, 0.5f};
    return __scale_float(1 + (r + r * r * __POLYNOMIAL(r, series)), power);
}

// The result for an argument that is too large in magnitude to work with.
static float beyond_range(float x) {
    if (__is_nan(x)) return __domain_error();
    if (__is_finite(x)) errno = ERANGE;
    return __is_negative(x) ? 0 : INFINITY;
}

float __exp_scaled(float x, int power) {
    if (!__is_below(x, 128.0f)) return beyond_range(x);
    const int k = __nearest_int(x * (float)M_LOG2E);
    const float whole = k;
    return __exp_reduced((x - whole * __LN2_HIGH) - whole * __LN2_LOW, k + power);
}

float __exp2_parts(float high, float low) {
    if (!__is_below(high, 256.0f)) return beyond_range(high);
    const int k = __nearest_int(high + low);
    return __exp_reduced(((high - k) + low) * (float)M_LN2, k);
}

float expf(float x) { return __exp_scaled(x, 0); }
float exp2f(float x) { return __exp2_parts(x, 0); }

__ALSO_DOUBLE(exp)
__ALSO_DOUBLE(exp2)
