// The fixed text of a date: "Sat Mar 14 15:09:26 2026\n".
#include "calendar.h"

static char* write_name(char* out, const char* name) {
    __builtin_memcpy(out, name, 3);
    out[3] = ' ';
    return out + 4;
}

static char* write_number(char* out, int number, char filler, char after) {
    out = __two_digits(out, number, filler);
    *out = after;
    return out + 1;
}

char* asctime(const struct tm* date) {
    static char text[2 * 4 + 5 * sizeof "-32768" + 1];
    char* out = write_name(text, __weekday_name(date->tm_wday));
    out = write_name(out, __month_name(date->tm_mon));
    out = write_number(out, date->tm_mday, ' ', ' ');
    out = write_number(out, date->tm_hour, '0', ':');
    out = write_number(out, date->tm_min, '0', ':');
    out = write_number(out, date->tm_sec, '0', ' ');
    *write_number(out, date->tm_year + 1900u, '0', '\n') = 0;
    return text;
}

char* ctime(const time_t* when) { return asctime(localtime(when)); }

char* cstime(void) {
    struct tm date;
    systime(&date);
    return asctime(&date);
}
