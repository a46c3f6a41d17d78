/* More arguments and results than there are registers, through pointers and through a variable list. */
#include <stdarg.h>
#include <stdio.h>
struct S {
    char c[5];
    long l;
};
typedef long long (*Wide)(char, long, long long, int, char, long long, float, struct S, int);
Wide volatile wide;
static long long many(char a, long b, long long c, int d, char e, long long f, float g, struct S s, int n) {
    if (n) return wide(e, b + d, f, d + 1, a, c + 1, g * 2, s, n - 1) * 3 + c + a;
    return a + b * 2 + c * 3 + d * 4 + e * 5 + f * 7 + (long)g + s.c[4] + s.l;
}
static signed char minus(int x) { return -x; }
static unsigned char high(int x) { return 200 + x; }
static long listed(int n, ...) {
    va_list ap;
    long s = 0;
    va_start(ap, n);
    s += va_arg(ap, int);
    s += va_arg(ap, long);
    s += (long)va_arg(ap, double);
    if (n) s += listed(n - 1, (int)s, s * 2, 2.5, 1LL << 33);
    s += (long)(va_arg(ap, long long) >> 32);
    va_end(ap);
    return s;
}
int (*volatile old)();
long (*volatile var)(int, ...) = listed;
int main(void) {
    struct S s = {"abcd", 99999L};
    long long r;
    s.c[4] = 3;
    wide = many;
    r = wide(1, 70000L, 1LL << 40, -4, 5, -(1LL << 35), 1.5f, s, 3);
    printf("%lx %lx\n", (long)(r >> 32), (long)r);
    old = (int (*)())minus;
    printf("%d ", old(3));
    old = (int (*)())high;
    printf("%d\n", old(3));
    printf("%ld\n", var(3, 1, 100000L, 7.9, 5LL << 32));
    return 0;
}
