// ElfC's conversions of an int to text.
#include <stdlib.h>

#include "text.h"

void itou(unsigned value, char* text) { __decimal_text(text, value); }

void itoa(int value, char* text) {
    if (value < 0) *text++ = '-';
    __decimal_text(text, value < 0 ? -(unsigned)value : value);
}

void itox(int value, char* text) {
    text[4] = 0;
    __hex_text(text + 4, value, 4, 'A');
}
