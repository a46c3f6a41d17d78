// An unsigned as decimal text. Subtracting powers of ten is several times as fast as dividing.
#include "text.h"

char* __decimal_text(char* text, unsigned value) {
    if (value >= 10) {
        if (value >= 100) {
            unsigned power = value >= 10000 ? 10000 : value >= 1000 ? 1000 : 100;
            for (;;) {
                char digit = '0';
                for (; value >= power; value -= power) digit++;
                *text++ = digit;
                if ((unsigned char)power == 100) break;
                power = (unsigned char)power == (unsigned char)1000 ? 100 : 1000;
            }
        }
        unsigned char units = value;
        char tens = '0';
        for (; units >= 10; units -= 10) tens++;
        *text++ = tens;
        value = units;
    }
    *text++ = '0' + value;
    *text = 0;
    return text;
}
