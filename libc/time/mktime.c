// Conversions between time_t and dates.
#include "calendar.h"

time_t _tm_to_time_t(struct tm* date, long offset) {
    enum { FIRST_DAY = -24856, LAST_DAY = 24855 };  // of which only parts fit
    struct __moment moment;
    __moment_of(&moment, date);
    moment.second -= offset;
    __normalize_moment(&moment);
    time_t result = (unsigned long)moment.day * __SECONDS_PER_DAY + moment.second;
    return moment.day < FIRST_DAY || moment.day > LAST_DAY || (result ^ moment.day) < 0 ? -1 : result;
}

void _time_t_to_tm(time_t when, long offset, struct tm* date) {
    struct __moment moment = {0, when};
    __normalize_moment(&moment);
    moment.second += offset;
    __break_down(date, &moment);
}

static time_t normalize(struct tm* date, long offset, int is_dst) {
    time_t result = _tm_to_time_t(date, offset);
    if (result != -1) {
        _time_t_to_tm(result, offset, date);
        date->tm_isdst = is_dst;
    }
    return result;
}

static struct tm* shared_date(time_t when, long offset, int is_dst) {
    static struct tm date;
    _time_t_to_tm(when, offset, &date);
    date.tm_isdst = is_dst;
    return &date;
}

time_t mktime(struct tm* date) { return normalize(date, _tz_offset, _tz_dst); }
time_t timegm(struct tm* date) { return normalize(date, 0, 0); }
struct tm* localtime(const time_t* when) {
    return shared_date(*when, _tz_offset, _tz_dst);
}
struct tm* gmtime(const time_t* when) {
    return shared_date(*when, 0, 0);
}
double difftime(time_t end, time_t start) {
    return end < start ? -(double)((unsigned long)start - end) : (double)((unsigned long)end - start);
}
