// The Gregorian calendar.
#include "calendar.h"

static bool is_leap(int year) { return !(year & 3) && (year % 100 || (year + 300) % 400 == 0); }
static int days_in_year(int year) { return 365 + is_leap(year); }

unsigned char __days_in_month(int year, unsigned char month) {
    static const unsigned char lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return month == 1 && is_leap(year) ? 29 : lengths[month];
}

static int days_before_month(int year, unsigned char month) {
    int days = 0;
    if (month > 11) month = 11;
    while (month) days += __days_in_month(year, --month);
    return days;
}

long __day_number(int year, unsigned char month, int day_of_month) {
    const long days_to_2000 = 730119;  // from the start of the year 1
    const unsigned past = year + 1899u, centuries = past / 100;
    return 365L * past + (past / 4 - centuries + centuries / 4 + days_before_month(year, month)) + day_of_month -
           (1 + days_to_2000);
}

unsigned char __weekday(long day) {
    const long saturday = -730121;  // a day number before the year 1
    return (unsigned long)(day - saturday + 6) % 7;
}

void _doy(struct tm* date) { date->tm_yday = days_before_month(date->tm_year, date->tm_mon) + date->tm_mday - 1; }
void _dow(struct tm* date) { date->tm_wday = __weekday(__day_number(date->tm_year, date->tm_mon, date->tm_mday)); }

void __moment_of(struct __moment* moment, const struct tm* date) {
    int year = date->tm_year + date->tm_mon / 12, month = date->tm_mon % 12;
    if (month < 0) {
        month += 12;
        year--;
    }
    moment->day = __day_number(year, month, date->tm_mday);
    moment->second = (date->tm_hour * 60L + date->tm_min) * 60 + date->tm_sec;
}

void __normalize_moment(struct __moment* moment) {
    moment->day += moment->second / __SECONDS_PER_DAY;
    moment->second %= __SECONDS_PER_DAY;
    if (moment->second < 0) {
        moment->second += __SECONDS_PER_DAY;
        moment->day--;
    }
}

void __break_down(struct tm* date, struct __moment* moment) {
    __normalize_moment(moment);
    const unsigned minutes = (unsigned long)moment->second / 60;
    date->tm_sec = (unsigned)moment->second - minutes * 60;
    date->tm_min = minutes % 60;
    date->tm_hour = minutes / 60;
    date->tm_wday = __weekday(moment->day);

    long days = moment->day;
    int year = 100;
    while (days < 0) days += days_in_year(--year);
    for (int length; days >= (length = days_in_year(year)); year++) days -= length;
    date->tm_year = year;
    int day = date->tm_yday = days;
    unsigned char month = 0;
    for (unsigned char length; day >= (length = __days_in_month(year, month)); month++) day -= length;
    date->tm_mon = month;
    date->tm_mday = day + 1;
}
