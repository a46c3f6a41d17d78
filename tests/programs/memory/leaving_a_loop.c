/* Variables that a loop keeps in registers are up to date for a callback, after longjmp, and in an exit handler. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

volatile int limit = 300;
static int count, seen;
static jmp_buf back;

static void look(void) { seen += count; }
static void ignore(void) {}
static void (*hooks[])(void) = {ignore, look};
static void last_words(void) { printf("%d\n", count); }

static void until_jump(void) {
    int end = 2 * limit;
    for (;;)
        if (++count == end) longjmp(back, 1);
}

static void until_exit(void) {
    int end = 3 * limit;
    for (;;)
        if (++count == end) exit(0);
}

int main(void) {
    int i, end = limit;
    atexit(last_words);
    for (i = 0; i < end; i++) {
        count++;
        hooks[i == 200]();
    }
    printf("%d\n", seen);
    if (!setjmp(back)) until_jump();
    printf("%d\n", count);
    until_exit();
}
