// The parts of an IEEE single.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define __FLOAT_SIGN UINT32_C(0x80000000)
#define __FLOAT_INFINITY UINT32_C(0x7F800000)
#define __FLOAT_UNIT UINT32_C(0x00800000)  // the hidden bit, and one step of the exponent
#define __FLOAT_FRACTION UINT32_C(0x007FFFFF)
#define __FLOAT_NAN UINT32_C(0xFFFFFFFF)  // the only one that ElfC's isNaN knows

enum { __FLOAT_BIAS = 127, __FLOAT_SPECIAL = 255 };

union __float_view {
    float value;
    uint32_t bits;
};

static inline uint32_t __bits_of(float x) {
    union __float_view view;
    view.value = x;
    return view.bits;
}

static inline float __float_of(uint32_t bits) {
    union __float_view view;
    view.bits = bits;
    return view.value;
}

static inline uint32_t __magnitude_bits(float x) { return __bits_of(x) & ~__FLOAT_SIGN; }
static inline float __magnitude(float x) { return __float_of(__magnitude_bits(x)); }
static inline bool __is_negative(float x) { return (int32_t)__bits_of(x) < 0; }
static inline bool __is_nan(float x) { return __magnitude_bits(x) > __FLOAT_INFINITY; }
static inline unsigned char __biased_exponent(float x) { return (uint16_t)((uint16_t)(__bits_of(x) >> 16) << 1) >> 8; }

// `magnitude`, which is not negative, with the sign of `x`.
static inline float __signed_like(float x, float magnitude) {
    return __float_of(__bits_of(magnitude) | (__bits_of(x) & __FLOAT_SIGN));
}
