/* A program may give its own meaning to any name that ISO C leaves free, and the library still works. */
#include <stdio.h>
#include <string.h>
#include <time.h>

static long read = 5;
static char* itoa(int n, char* text, int base) { return sprintf(text, base == 16 ? "%x" : "%d", n), text; }
int open(void) { return 1; }
int strnlen = 3;
double timezone = 2.5;
typedef struct {
    char c;
} off_t;
#define MIN 4

int main(void) {
    char text[8];
    printf("%ld %s %d %.2s %d %d %d %d\n", read, itoa(255, text, 16), open(), "abc", strnlen, (int)timezone,
           sizeof(off_t) <= 2, MIN);
    return 0;
}
