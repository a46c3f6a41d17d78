// Logarithms, from log((1 + s) / (1 - s)) = 2 (s + s^3 / 3 + s^5 / 5 + ...).
#include "real.h"

static bool has_logarithm(float x) { return __bits_of(x) - 1 < __FLOAT_INFINITY - 1; }

static float without_logarithm(float x) {
    if (!__magnitude_bits(x)) return __range_error(-INFINITY);
    return __bits_of(x) == __FLOAT_INFINITY ? x : __domain_error();
}

// The mantissa as a number from 1 up to 2, or half of that if it is at least `limit`.
static float split(float x, float limit, int* power) {
    uint32_t bits = (__unpack_float(x, power) & __FLOAT_FRACTION) | __bits_of(1.0f);
    *power -= __FLOAT_BIAS;
    if (bits >= __bits_of(limit)) {
        bits -= __FLOAT_UNIT;
        ++*power;
    }
    return __float_of(bits);
}

float logf(float x) {
    static const float series[] = {0.29582159f, 0.39988732f, 0.66666685f};
    if (!has_logarithm(x)) return without_logarithm(x);
    int power;
    const float f = split(x, (float)M_SQRT2, &power) - 1, k = power;
    const float s = f / (2 + f), z = s * s;
    // 2s is f - sf, and f is exact.
    return k * __LN2_HIGH + (f - (s * (f - z * __POLYNOMIAL(z, series)) - k * __LN2_LOW));
}

float __log2_parts(float x, float* low) {
    static const float series[] = {1.0f / 7, 1.0f / 5, 1.0f / 3};
    static const struct {
        float high, low;
    } centres[] = {{0, 0},
                   {0.32202148f, -9.3389488e-05f},
                   {0.58496094f, 1.5632212e-06f},
                   {0.80737305f, -1.8124817e-05f}};                     // log2 of 1, 1.25, 1.5, 1.75
    const float factor_high = 2.8857422f, factor_low = -0.0003521057f;  // 2 / ln 2

    int power;
    const float m = split(x, 1.875f, &power);
    const unsigned char quarter = __is_below(m, 1.0f) ? 0 : (unsigned char)(((__bits_of(m) >> 16) & 0x7F) + 16) >> 5;
    const float centre = __float_of(__bits_of(1.0f) + ((uint32_t)quarter << 21));

    // s = (m - centre) / (m + centre), in two parts.
    const float difference = m - centre, sum = m + centre, s = difference / sum, z = s * s;
    const float s_high = __top_12_bits(s), sum_high = __top_12_bits(sum);
    const float s_low = ((difference - s_high * sum_high) - s_high * (m - (sum_high - centre))) / sum;

    const float whole = power + centres[quarter].high, linear = factor_high * s_high;
    const float rest =
        factor_low * s_high + (float)(2 * M_LOG2E) * (s_low + s * z * __POLYNOMIAL(z, series)) + centres[quarter].low;
    const float high = __top_12_bits(whole + linear + rest);
    *low = ((whole - high) + linear) + rest;
    return high;
}

float log2f(float x) {
    if (!has_logarithm(x)) return without_logarithm(x);
    float low, high = __log2_parts(x, &low);
    return high + low;
}

float log10f(float x) {
    const float factor_high = 0.3010254f, factor_low = 4.605039e-06f;  // log10 of 2
    if (!has_logarithm(x)) return without_logarithm(x);
    float low, high = __log2_parts(x, &low);
    return high * factor_high + (high * factor_low + low * (factor_high + factor_low));
}

__ALSO_DOUBLE(log)
__ALSO_DOUBLE(log2)
__ALSO_DOUBLE(log10)
