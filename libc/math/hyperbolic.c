// The hyperbolic functions.
#include "real.h"

float sinhf(float x) {
    static const float series[] = {2.8062803e-06f, 0.00019838102f, 0.0083333397f, 0.16666667f};
    const float a = __magnitude(x);
    if (__is_below(x, 1.0f)) return __signed_like(x, a + a * (a * a * __POLYNOMIAL(a * a, series)));
    const float half = __exp_scaled(a, -1);
    return __signed_like(x, half - 0.25f / half);
}

float coshf(float x) {
    const float half = __exp_scaled(__magnitude(x), -1);
    return half + 0.25f / half;
}

float tanhf(float x) {
    static const float series[] = {-0.006006266f, 0.020916544f, -0.05382672f, 0.133324956f, -0.3333332f};
    const float a = __magnitude(x);
    if (__is_below(x, 0.625f)) return __signed_like(x, a + a * (a * a * __POLYNOMIAL(a * a, series)));
    return __signed_like(x, __is_below(x, 10.0f) || __is_nan(x) ? 1 - 2 / (expf(a + a) + 1) : 1);
}

__ALSO_DOUBLE(sinh)
__ALSO_DOUBLE(cosh)
__ALSO_DOUBLE(tanh)
