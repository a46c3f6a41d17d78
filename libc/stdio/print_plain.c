// Conversions without flags, width or precision.
#include "print.h"
#include "text.h"

__attribute__((weak)) const bool __elfio_hex = false;

static char digits[6];

void __print_string(const char* text) { __print_text(text ? text : "(NULL)"); }

void __print_unsigned(unsigned value) {
    __decimal_text(digits, value);
    __print_text(digits);
}

void __print_signed(int value) {
    if (value < 0) __print_char('-');
    __print_unsigned(value < 0 ? -(unsigned)value : value);
}

// The last byte of `digits` is always a terminator.
void __print_hex(unsigned value) {
    __print_text(__hex_text(digits + sizeof digits - 1, value, __elfio_hex ? 4 : 1, __elfio_hex ? 'A' : 'a'));
}
