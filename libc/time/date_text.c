// The names and numbers in the text of a date.
#include "calendar.h"
#include "text.h"

static const char* nth_name(const char* names, unsigned index, unsigned char count) {
    if (index >= count) return "???";
    for (unsigned char left = index; left; left--) {
        while (*names++) {
        }
    }
    return names;
}

const char* __weekday_name(int weekday) {
    return nth_name("Sunday\0Monday\0Tuesday\0Wednesday\0Thursday\0Friday\0Saturday", weekday, 7);
}

const char* __month_name(int month) {
    return nth_name("January\0February\0March\0April\0May\0June\0July\0August\0September\0October\0November\0December",
                    month, 12);
}

char* __signed_text(char* out, int number) {
    if (number < 0) *out++ = '-';
    return __decimal_text(out, number < 0 ? -(unsigned)number : number);
}

char* __two_digits(char* out, int number, char filler) {
    if ((unsigned)number < 10) *out++ = filler;
    return __signed_text(out, number);
}
