// Sine and cosine.
#include "real.h"

// The sine of |x| and some quarter turns more.
static float turned_sine(float x, unsigned char quarters) {
    static const float sine_series[] = {-0.000195661726f, 0.0083326041f, -0.16666663f};
    static const float cosine_series[] = {2.4505708e-05f, -0.0013887986f, 0.04166666f, -0.5f, 1};
    if (!__is_finite(x)) return __domain_error();
    struct __angle angle;
    __reduce_angle(&angle, __magnitude(x));
    quarters += angle.quarters;
    const float r = angle.rest, z = r * r;
    return __negated_if(quarters & 2,
                        quarters & 1 ? __POLYNOMIAL(z, cosine_series) : r + r * z * __POLYNOMIAL(z, sine_series));
}

float sinf(float x) { return turned_sine(x, __is_negative(x) ? 2 : 0); }
float cosf(float x) { return turned_sine(x, 1); }

__ALSO_DOUBLE(sin)
__ALSO_DOUBLE(cos)
