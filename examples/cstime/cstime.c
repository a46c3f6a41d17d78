/* A library procedure: the file is named after the function by which programs reach it. */
#include <time.h>

static struct tm now;

char *cstime(void) {
    systime(&now);
    return asctime(&now);
}
