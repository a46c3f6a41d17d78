/* exit runs the handlers last first; signals reach their handlers; longjmp never delivers 0. */
#include <locale.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf back;

static void first(void) { puts("first"); }
static void second(void) { puts("second"); }
static void report(int number) { printf("signal %d\n", number == SIGINT); }

int main(void) {
    printf("%s %s %d\n", setlocale(LC_ALL, NULL), localeconv()->decimal_point, setlocale(LC_ALL, "xx_YY") == NULL);
    printf("%d\n", signal(SIGINT, report) == SIG_DFL);
    raise(SIGINT);
    signal(SIGTERM, SIG_IGN);
    printf("%d\n", raise(SIGTERM));
    switch (setjmp(back)) {
    case 0: longjmp(back, 0);
    case 1: puts("one");
    }
    atexit(first);
    atexit(second);
    exit(0);
}
