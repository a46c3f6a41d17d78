// Decimal text to the nearest float, by halving and doubling its digits exactly.
#include <errno.h>

#include "decimal.h"
#include "float_bits.h"
#include "scan.h"
#include "text.h"

enum {
    LEADING_ZEROS = 46,        // with more after the point, a number rounds to zero
    SIGNIFICANT_DIGITS = 120,  // a value half-way between two floats has at most 113
    LEAST_EXPONENT = -150,     // of the bit that decides the rounding of the smallest float
    HUGE_EXPONENT = 9999,
};

static unsigned char room[LEADING_ZEROS + SIGNIFICANT_DIGITS];
static unsigned char* end;  // of the digits, which start after the room for leading zeros
static bool is_inexact;     // a digit that was not 0 has been dropped

static void append(unsigned char digit) {
    if (end != room + sizeof room) {
        *end++ = digit;
    } else if (digit) {
        is_inexact = true;
    }
}

// The bits of 0.DIGITS times ten to the power `whole_digits`.
static uint32_t convert(int whole_digits) {
    if (whole_digits >= __WHOLE_DIGITS) return __FLOAT_INFINITY;
    if (whole_digits < 1 - LEADING_ZEROS) return 0;
    unsigned char *first = room + LEADING_ZEROS, *const point = first + whole_digits;
    while (end < point) append(0);
    int exponent = 0;
    for (; first < point; exponent++) {
        if (__halve_digits(first, end)) append(5);
        if (!*first) first++;
    }
    // Each doubling of the fraction carries one more bit across the point.
    uint32_t mantissa = 0;
    for (; mantissa < 2 * __FLOAT_UNIT && exponent != LEAST_EXPONENT; exponent--) {
        first = __double_digits(first, end, 0, 10);
        mantissa <<= 1;
        if (first < point) mantissa |= *first++;
        while (end != first && !end[-1]) end--;
    }
    if (mantissa & 1 && (mantissa & 2 || is_inexact || end != first)) mantissa++;
    uint32_t bits = ((uint32_t)(exponent - LEAST_EXPONENT) << 23) + (mantissa >> 1);
    return bits < __FLOAT_INFINITY ? bits : __FLOAT_INFINITY;
}

// Up to seven digits, and the powers of ten up to the tenth, are exact floats. One operation on them rounds once.
static bool convert_quickly(int whole_digits, uint32_t* bits) {
    static const float powers[] = {1e1f, 1e2f, 1e3f, 1e4f, 1e5f, 1e6f, 1e7f, 1e8f, 1e9f, 1e10f};
    const unsigned char* digit = room + LEADING_ZEROS;
    const unsigned char count = end - digit;
    const int exponent = whole_digits - count;
    if (count > 7 || exponent < -10 || exponent > 10) return false;
    uint32_t whole = 0;
    while (digit != end) whole = whole * 10 + *digit++;
    float value = whole;
    if (exponent > 0) value *= powers[exponent - 1];
    if (exponent < 0) value /= powers[-exponent - 1];
    *bits = __bits_of(value);
    return true;
}

// Takes the whole word, or as much of it as matches; but text goes back to where it was.
static bool scan_word(const char* word) {
    const char* start = __scan_text;
    while (*word && __scan_accept(*word)) word++;
    if (*word) __scan_text = start;
    return !*word;
}

static int scan_exponent(void) {
    const char* start = __scan_text;
    if (!__scan_accept('e')) return 0;
    const bool negative = __scan_sign();
    int exponent = 0;
    for (unsigned char digit; (digit = __scan_peek() - '0') < 10; start = __scan_text) {
        exponent = exponent <= HUGE_EXPONENT / 10 ? exponent * 10 + digit : HUGE_EXPONENT;
        __scan_take();
    }
    __scan_text = start;
    return negative ? -exponent : exponent;
}

static bool scan_magnitude(uint32_t* bits) {
    unsigned char* const first = end = room + LEADING_ZEROS;
    is_inexact = false;
    int whole_digits = 0;
    bool has_digits = false, has_point = false;
    for (;; __scan_take()) {
        unsigned char c = __scan_peek();
        if (c == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (!__is_digit(c)) break;
        has_digits = true;
        if (c != '0' || end != first) {
            append(c - '0');
            whole_digits += !has_point;
        } else {
            whole_digits -= has_point;
        }
    }
    if (!has_digits) return false;
    whole_digits += scan_exponent();
    *bits = 0;
    if (end == first || convert_quickly(whole_digits, bits)) return true;
    *bits = convert(whole_digits);
    if (*bits == 0 || *bits == __FLOAT_INFINITY) errno = ERANGE;
    return true;
}

bool __scan_float(float* result) {
    const bool negative = __scan_sign();
    const char initial = __scan_peek() | 32;
    uint32_t bits;
    if (initial == 'n') {
        if (!scan_word("nan")) return false;
        bits = __FLOAT_NAN;
    } else if (initial == 'i') {
        if (!scan_word("inf")) return false;
        scan_word("inity");
        bits = __FLOAT_INFINITY;
    } else if (!scan_magnitude(&bits)) {
        return false;
    }
    *result = __float_of(negative ? bits | __FLOAT_SIGN : bits);
    return true;
}
