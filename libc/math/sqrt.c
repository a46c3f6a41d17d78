// The square root, correctly rounded, one bit at a time.
#include "real.h"

float sqrtf(float x) {
    if (!__magnitude_bits(x) || __bits_of(x) == __FLOAT_INFINITY) return x;
    if (__bits_of(x) > __FLOAT_INFINITY) return __domain_error();
    int exponent;
    uint32_t pending = __unpack_float(x, &exponent) << 7;
    if (!(exponent & 1)) pending <<= 1;

    // Each step brings down two bits and finds one of the root. `trial` is four times the root so far, plus one.
    // While the numbers are small the steps are narrow, and once `pending` is used up they bring down zeros.
    uint16_t small_rest = 0, small_trial = 1;
    for (unsigned char steps = 13; steps; steps--) {
        small_rest = small_rest << 2 | (unsigned char)(pending >> 24) >> 6;
        pending <<= 2;
        if (small_rest >= small_trial) {
            small_rest -= small_trial;
            small_trial += 2;
        }
        small_trial += small_trial - 1;
    }
    uint32_t rest = small_rest, trial = small_trial;
    for (unsigned char steps = 12; steps; steps--) {
        rest <<= 2;
        if (rest >= trial) {
            rest -= trial;
            trial += 2;
        }
        trial = (trial << 1) - 1;
    }
    // The 25th bit decides the rounding, since no square root lies half-way between two floats.
    unsigned char biased = (unsigned)(exponent + __FLOAT_BIAS) >> 1;
    return __float_of(((uint32_t)(unsigned char)(biased - 1) << 23) + ((trial + 4) >> 3));
}

__ALSO_DOUBLE(sqrt)
