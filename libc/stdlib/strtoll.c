// Text in any base to a long long.
#include <errno.h>
#include <inttypes.h>
#include <limits.h>

#include "text.h"

static unsigned long long parse(const char* text, char** end, int base, bool is_signed) {
    struct __number_start start;
    __find_number(&start, text, base);
    unsigned long long value = 0;
    bool overflows = false;
    if (start.digits) {
        unsigned char digit;
        for (text = start.digits; (digit = __digit_value(*text)) < start.base; text++) {
            if (__append_digit(&value, sizeof value, start.base, digit)) overflows = true;
        }
    }
    if (end) *end = (char*)text;
    unsigned long long most = is_signed ? (unsigned long long)LLONG_MAX + start.negative : ULLONG_MAX;
    if (overflows || value > most) {
        errno = ERANGE;
        return most;
    }
    return start.negative ? -value : value;
}

long long strtoll(const char* text, char** end, int base) { return parse(text, end, base, true); }
unsigned long long strtoull(const char* text, char** end, int base) { return parse(text, end, base, false); }
long long atoll(const char* text) { return strtoll(text, NULL, 10); }
intmax_t strtoimax(const char* text, char** end, int base) { return strtoll(text, end, base); }
uintmax_t strtoumax(const char* text, char** end, int base) { return strtoull(text, end, base); }
