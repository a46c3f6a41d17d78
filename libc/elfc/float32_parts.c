// ElfC's functions for the fraction of a number and of an angle.
#include <float32.h>

#include "real.h"

float fracf(float a) { return __is_nan(a) ? __domain_error() : __is_finite(a) ? a - truncf(a) : __range_error(a); }

float areducef(float angle) {
    const float turn = 2 * M_PI;
    angle = fmodf(angle, turn);
    return __magnitude(angle) > (float)M_PI ? angle - __signed_like(angle, turn) : angle;
}
