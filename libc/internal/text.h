// Conversions between integers and text, and the character tests that the library uses inside.
#pragma once

#include <stdbool.h>

#include "character.h"

static inline bool __is_digit(unsigned char c) { return (unsigned char)(c - '0') < 10; }
static inline bool __is_space(unsigned char c) { return c <= ' ' && (c == ' ' || (unsigned char)(c - '\t') < 5); }
static inline unsigned char __lower(unsigned char c) { return (unsigned char)(c - 'A') < 26 ? c + 32 : c; }
static inline unsigned char __upper(unsigned char c) { return (unsigned char)(c - 'a') < 26 ? c - 32 : c; }

// The int difference of two bytes, from the first and their byte difference. A loop then need not keep the second.
static inline int __full_difference(unsigned char first, unsigned char difference) {
    return difference > first ? difference - 256 : difference;
}

// The value of a digit in bases up to 36; at least 36 for any other character.
static inline unsigned char __digit_value(unsigned char c) {
    if (__is_digit(c)) return c - '0';
    c = (c | 32) - 'a';
    return c < 26 ? c + 10 : 255;
}

// Writes the digits and a terminator at `text`, and returns the terminator's address.
char* __decimal_text(char* text, unsigned value);

// Writes at least `least` digits so that they end before `end`, and returns the first. `ten` is 'a' or 'A'.
char* __hex_text(char* end, unsigned value, unsigned char least, char ten);

// The same for a little-endian number of `size` bytes, in a base up to 16. The number is lost.
char* __wide_text(char* end, void* value, unsigned char size, unsigned char base, char ten);

// Doubles the number whose digit values lie from `first` up to `end`, adds `carry`, and returns its first digit.
unsigned char* __double_digits(unsigned char* first, unsigned char* end, unsigned char carry, unsigned char base);

// Multiplies a number of `size` bytes by `base` and adds `digit`. Returns whether it overflowed.
bool __append_digit(void* value, unsigned char size, unsigned char base, unsigned char digit);
void __negate(void* value, unsigned char size);

// Reads the length modifier of a conversion, if there is one, as the size of an integer. Returns what follows.
#define __read_length __BY_WIDTH(__read_length, __read_wide_length)
const __character* __read_length(const __character* format, unsigned char* size);

// Stores the result of %n in an integer of `size` bytes.
static inline void __store_count(char* target, unsigned char size, unsigned count) {
    for (; size; size--, count >>= 8) *target++ = count;
}

// The work of strtol and atol. An ElfC program may define those names itself, in terms of strtoi32 and atoi32.
#define __parse_long __BY_WIDTH(__parse_long, __parse_wide_long)
unsigned long __parse_long(const __character* text, __character** end, int base, bool is_signed);
long __parse_decimal(const char* text);

// What comes before the digits in the text of an integer.
struct __number_start {
    const __character* digits;  // null if there are none
    unsigned char base;
    bool negative;
};
#define __find_number __BY_WIDTH(__find_number, __find_wide_number)
void __find_number(struct __number_start* start, const __character* text, int base);

static inline const __character* __skip_spaces(const __character* text) {
    while (__is_space(__NARROWED(*text))) text++;
    return text;
}
