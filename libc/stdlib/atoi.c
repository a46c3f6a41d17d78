// Decimal text to an int or a long, without checks of range.
#include <stdlib.h>

#include "text.h"

int atoi(const char* text) {
    if (!text) return 0;  // ElfC programs rely on it
    text = __skip_spaces(text);
    char sign = *text;
    if (sign == '-' || sign == '+') text++;
    unsigned value = 0;
    for (unsigned char digit; (digit = *text++ - '0') < 10;) value = value * 10 + digit;
    return sign == '-' ? -value : value;
}

long __parse_decimal(const char* text) {
    text = __skip_spaces(text);
    char sign = *text;
    if (sign == '-' || sign == '+') text++;
    unsigned long value = 0;
    for (unsigned char digit; (digit = *text++ - '0') < 10;) value = value * 10 + digit;
    return sign == '-' ? -value : value;
}

long atol(const char* text) { return __parse_decimal(text); }
