// Conversions between float and the 64-bit integers.
#include "float_bits.h"
#include "wide.h"

float __u64_to_float(__u64 value) {
    // Bits that are shifted out stick to the lowest one, so that the one rounding sees them.
    unsigned char shifts = 0;
    for (; (unsigned long)(value >> 32); shifts++) value = value >> 1 | (value & 1);
    return __float_of(__bits_of((unsigned long)value) + ((unsigned long)shifts << 23));
}

float __s64_to_float(long long value) { return value < 0 ? -__u64_to_float(-(__u64)value) : __u64_to_float(value); }

__u64 __float_to_u64(float x) {
    enum { WHOLE = __FLOAT_BIAS + 23 };  // from this exponent on, the mantissa is an integer
    unsigned char exponent = __biased_exponent(x);
    if (exponent < __FLOAT_BIAS) return 0;
    unsigned long mantissa = (__bits_of(x) & __FLOAT_FRACTION) | __FLOAT_UNIT;
    if (exponent <= WHOLE) return mantissa >> (WHOLE - exponent);
    __u64 value = mantissa;
    for (; exponent != WHOLE; exponent--) value <<= 1;
    return value;
}

long long __float_to_s64(float x) {
    __u64 magnitude = __float_to_u64(x);
    return __is_negative(x) ? -magnitude : magnitude;
}
