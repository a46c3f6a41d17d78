// The tangent.
#include "real.h"

float tanf(float x) {
    static const float series[] = {0.004003293f, 0.00091035395f, 0.010137514f, 0.021570173f,
                                   0.05400106f,  0.133332f,      0.33333334f};
    if (!__is_finite(x)) return __domain_error();
    struct __angle angle;
    __reduce_angle(&angle, __magnitude(x));
    const float r = __magnitude(angle.rest), z = r * r;
    float rest = r * z * __POLYNOMIAL(z, series);
    if (angle.excess) rest += __scale_float(angle.excess, __biased_exponent(r) - (__FLOAT_BIAS + 31)) * (1 + z);
    const bool is_odd = angle.quarters & 1;
    return __negated_if(is_odd ^ __is_negative(x) ^ __is_negative(angle.rest), is_odd ? 1 / (r + rest) : r + rest);
}

__ALSO_DOUBLE(tan)
