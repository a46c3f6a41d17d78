// The remainder of an angle by pi / 2, by long division with as many bytes as the angle's size calls for.
// It stays accurate next to the zeros of sin and cos, and for any float.
#include "real.h"

// Numbers here have their most significant byte first, with two bits before the point.
static const unsigned char half_pi[24] = {0x64, 0x87, 0xED, 0x51, 0x10, 0xB4, 0x61, 0x1A, 0x62, 0x63, 0x31, 0x45,
                                          0xC0, 0x6E, 0x0E, 0x68, 0x94, 0x81, 0x27, 0x04, 0x45, 0x33, 0xE6, 0x3A};
static unsigned char rest[sizeof half_pi];

static void double_rest(unsigned char size) {
    unsigned char carry = 0;
    for (unsigned char* byte = rest + size; size; size--) {
        unsigned char old = *--byte;
        *byte = old << 1 | carry;
        carry = old >> 7;
    }
}

static bool reaches_half_pi(void) {
    const unsigned char *a = rest, *b = half_pi;
    while (*a == *b) a++, b++;  // no float comes near enough to a multiple for this to run far
    return *a > *b;
}

static void subtract_half_pi(unsigned char size) {
    unsigned char borrow = 0, *a = rest + size;
    for (const unsigned char* b = half_pi + size; size; size--) {
        unsigned difference = *--a - *--b - borrow;
        *a = difference;
        borrow = (difference >> 8) & 1;
    }
}

void __reduce_angle(struct __angle* angle, float magnitude) {
    enum { PAST_AN_EIGHTH_TURN = 0x33 };  // 0.797, as a first byte
    angle->rest = magnitude;
    angle->excess = 0;
    angle->quarters = 0;
    if (__is_below(magnitude, PAST_AN_EIGHTH_TURN / 64.0f)) return;

    unsigned char steps = __biased_exponent(magnitude) - (__FLOAT_BIAS - 1), quarters = 0;
    const unsigned char size = 8 + steps / 8;
    uint32_t bits = ((__bits_of(magnitude) & __FLOAT_FRACTION) | __FLOAT_UNIT) << 6;
    for (unsigned char i = 0; i != size; i++, bits <<= 8) rest[i] = bits >> 24;
    for (; steps; steps--) {
        double_rest(size);
        quarters <<= 1;
        if (reaches_half_pi()) {
            subtract_half_pi(size);
            quarters++;
        }
    }
    unsigned char sign = 0;  // all ones for a negative rest, whose bytes it then inverts
    if (rest[0] >= PAST_AN_EIGHTH_TURN) {
        subtract_half_pi(size);
        quarters++;
        sign = 0xFF;
    }

    const unsigned char* byte = rest;
    unsigned char exponent = __FLOAT_BIAS + 1;
    for (; *byte == sign; byte++) exponent -= 8;
    for (unsigned char left = 4; left; left--) bits = bits << 8 | (unsigned char)(*byte++ ^ sign);
    for (unsigned char more = *byte ^ sign; (int32_t)bits >= 0; more <<= 1, exponent--) bits = bits << 1 | more >> 7;
    angle->excess = bits;
    angle->quarters = quarters;
    bits = ((uint32_t)(unsigned char)(exponent - 1) << 23) + (bits >> 8) + ((unsigned char)bits >> 7);
    angle->rest = __negated_if(sign, __float_of(bits));
}
