// timespec_get gives the clock's whole seconds, for TIME_UTC alone.
#include <stdio.h>
#include <time.h>

int systime(struct tm* date) {
    *date = (struct tm){.tm_sec = 5, .tm_min = 1, .tm_mday = 2, .tm_year = 100};
    return 1;
}

int main(void) {
    struct timespec now = {-1, -1};
    const int base = timespec_get(&now, TIME_UTC);
    printf("%d %ld %ld\n", base == TIME_UTC, now.tv_sec, now.tv_nsec);
    printf("%d\n", timespec_get(&now, TIME_UTC + 1));
    return 0;
}
