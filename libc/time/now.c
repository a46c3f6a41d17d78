// The present time.
#include "calendar.h"

// No system counts the processor's time.
clock_t clock(void) { return -1; }

static bool lacks_clock;

// Without a clock it is always the start of 2000. A program that defines systime supplies the time for all the rest.
__attribute__((weak)) int systime(struct tm* date) {
    *date = (struct tm){.tm_mday = 1, .tm_year = 100};
    __ClockKind kind = __read_clock(date);
    lacks_clock = kind == __NO_CLOCK;
    _dow(date);
    _doy(date);
    date->tm_isdst = _tz_dst;
    return kind == __CLOCK_CHIP;
}

time_t time(time_t* copy) {
    struct tm date;
    systime(&date);
    time_t now = lacks_clock ? -1 : _tm_to_time_t(&date, _tz_offset);
    if (copy) *copy = now;
    return now;
}

int timespec_get(struct timespec* now, int base) {
    now->tv_sec = time(NULL);
    now->tv_nsec = 0;
    return base == TIME_UTC && !lacks_clock ? base : 0;
}

int utctime(struct tm* date) {
    int has_chip = systime(date);
    struct __moment moment;
    __moment_of(&moment, date);
    moment.second -= _tz_offset;
    __break_down(date, &moment);
    date->tm_isdst = 0;
    return has_chip;
}
