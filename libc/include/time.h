/* <time.h>: the clock and the calendar. A time_t counts seconds from 2000-01-01 00:00 UTC. */
#ifndef _TIME_H
#define _TIME_H

#include <math32.h>

#pragma elfc yielding on
typedef long time_t;
typedef long clock_t;
#define CLOCKS_PER_SEC 1L

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
#define TIME_UTC 1

clock_t clock(void);
time_t time(time_t *);
int timespec_get(struct timespec *, int);
double difftime(time_t, time_t);
time_t mktime(struct tm *);
time_t timegm(struct tm *);
struct tm *gmtime(const time_t *);
struct tm *localtime(const time_t *);
char *asctime(const struct tm *);
char *ctime(const time_t *);
size_t strftime(char *, size_t, const char *, const struct tm *);

/* ElfC */
int systime(struct tm *);
int utctime(struct tm *);
char *cstime();
void timezone(char *, int, int);
void tzset_all(void);
void tzset_us(void);
void _dow(struct tm *);
void _doy(struct tm *);

extern char *_tz_name;
extern char *_tzname __asm__("_tz_name");
extern long _tz_offset; /* seconds east of UTC, with daylight saving */
extern int _tz_dst;     /* 1, 0, or -1 if it is not known */
extern int _tz_hr, _tz_min;

#define TZ_NAME_MAX 8
struct tz_parsed {
    char std_name[TZ_NAME_MAX];
    long std_offset; /* seconds west of UTC */
    char dst_name[TZ_NAME_MAX];
    long dst_offset;
    int has_dst, has_rule;
    int start_month, start_week, start_day;
    long start_time;
    int end_month, end_week, end_day;
    long end_time;
};

int _tz_parse(const char *, struct tz_parsed *);
int _tz_is_dst_active(struct tz_parsed *, time_t);
time_t _tm_to_time_t(struct tm *, long);
void _time_t_to_tm(time_t, long, struct tm *);
#pragma elfc yielding off

#endif
