// The time zone.
#include <time.h>

char* _tz_name;
long _tz_offset;
int _tz_dst = -1;
int _tz_hr, _tz_min;

void timezone(char* name, int minutes, int is_dst) {
    _tz_name = name;
    _tz_offset = (is_dst > 0 ? minutes + 60 : minutes) * 60L;
    _tz_dst = is_dst;
    _tz_hr = minutes / 60;
    _tz_min = minutes % 60;
}
