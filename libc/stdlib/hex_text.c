// An unsigned as hexadecimal text.
#include "text.h"

char* __hex_text(char* end, unsigned value, unsigned char least, char ten) {
    for (;;) {
        unsigned char digit = value & 15;
        *--end = digit < 10 ? digit + '0' : digit + (ten - 10);
        value >>= 4;
        if (least > 1) {
            least--;
        } else if (!value) {
            return end;
        }
    }
}
