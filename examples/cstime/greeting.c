/* A second procedure for the library. */
#include <time.h>

const char *greeting(void) {
    struct tm now;
    systime(&now);
    return now.tm_hour < 12 ? "Good morning." : now.tm_hour < 18 ? "Good afternoon." : "Good evening.";
}
