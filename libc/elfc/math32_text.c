// ElfC's conversions between 32-bit numbers and text.
#include <math32.h>

#include "text.h"

char* u32toa(unsigned long value, char* text) {
    if (value >> 16) {
        char digits[11];
        digits[10] = 0;
        const char* in = __wide_text(digits + 10, &value, sizeof value, 10, 0);
        for (char* out = text; (*out++ = *in++) != 0;) {
        }
    } else {
        __decimal_text(text, value);
    }
    return text;
}

char* i32toa(long value, char* text) {
    *text = '-';
    u32toa(value < 0 ? -(unsigned long)value : value, text + (value < 0));
    return text;
}

char* itoa32(long value, char* text) { return i32toa(value, text); }
long atoi32(const char* text) { return __parse_decimal(text); }
unsigned long atou32(const char* text) { return __parse_decimal(text); }
long strtoi32(const char* text, char** end, int base) { return __parse_long(text, end, base, true); }
unsigned long strtou32(const char* text, char** end, int base) { return __parse_long(text, end, base, false); }
