/* A failed assertion names itself and its place, and skips the atexit functions. */
#include <assert.h>

static void never(void) { puts("wrong"); }

int main(void) {
    atexit(never);
#line 70 "check.c"
    assert(rand() < 0);
    return 0;
}
