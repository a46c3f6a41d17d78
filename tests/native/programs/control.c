/* Statements, scopes, variable arguments and the preprocessor. */
#include <stdarg.h>
#include <stdio.h>

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define LEVEL 2
#if LEVEL > 2
#error not this
#elif defined(LARGER) && !defined MISSING
#define BRANCH "elif"
#else
#if 1
#error nor this
#endif
#endif
#undef LEVEL
#ifndef LEVEL
int LEVEL = 3;
#endif

int total(int count, ...) {
    va_list list;
    int sum = 0;
    va_start(list, count);
    while (count--) sum = sum * 10 + va_arg(list, int);
    va_end(list);
    return sum;
}

int odd(int);
int even(int n) { return n ? odd(n - 1) : 1; }
int odd(int n) { return n && even(n - 1); }

int main(int argc, char **argv) {
    int i = 0, x = 1;
    printf("%s %d %d %d %s\n", BRANCH, LEVEL, LARGER(LARGER(1, 9),
                                                     4), total(3, 1, 2, 3), __FUNCTION__);
    do {
        switch (i) {
        case 0: continue;
        default: putchar('d');
        case 2: putchar('2'); break;
        case 3: case 1 + 3: switch (x) { case 1: putchar('n'); } goto next;
        }
        putchar('.');
    next:;
    } while (++i < 6);
    {
        char x = 'x';
        typedef int i;
        i y = x;
        putchar(y);
    }
    printf(" %d %d %d %s\n", x, even(101), argc, argv[2]);
    return 0;
}
