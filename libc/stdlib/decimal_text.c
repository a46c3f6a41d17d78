// An unsigned as decimal text. Subtracting powers of ten is several times as fast as dividing.
#include "text.h"

char* __decimal_text(char* text, unsigned value) {
    if (value >= 10) {
        static const unsigned powers[] = {10000, 1000, 100, 10};
        const unsigned* next = powers;
        while (value < *next) next++;
        unsigned power;
        do {
            power = *next++;
            char digit = '0';
            for (; value >= power; value -= power) digit++;
            *text++ = digit;
        } while ((unsigned char)power != 10);
    }
    *text++ = '0' + value;
    *text = 0;
    return text;
}
