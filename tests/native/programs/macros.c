/* The preprocessor. The first cases are those of the C standard's section on macros. */
#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define SHOW(...) show(TEXT(__VA_ARGS__))

/* Without blanks, in which two preprocessors may differ. */
static void show(const char *text) {
    for (; *text; text++)
        if (*text != ' ') putchar(*text);
    putchar('\n');
}

static void rescanning(void) {
#define x 3
#define f(a) f(x *(a))
#undef x
#define x 2
#define g f
#define z z[0]
#define m(a) a(w)
#define w 0, 1
#define t(a) a
#define p() int
#define q(x) x
#define r(x, y) x##y
#define str(x) #x
    SHOW(f(y + 1) + f(f(z)) % t(t(g)(0) + t)(1));
    SHOW(g(x + (3, 4) - w) & m(f) ^ m(m));
    SHOW(p() i[q()] = {q(1), r(2, 3), r(4, ), r(, 5), r(, )});
    SHOW(char c[2][6] = {str(hello), str()});
#define three(a, b, c) a##b##c
    SHOW(three(1, 2, 3), three(, 4, 5), three(6, , 7), three(, , ), three(x, , ), three(<, <, =));
#define ping pong + 1
#define pong ping * 2
    SHOW(ping, pong, q(q)(5), q(q(ping)));
#define JOINED jo ## ined
#define report(format, ...) call(format, ##__VA_ARGS__)
    SHOW(JOINED, report(a), report(a, b, (c, d)));
}

static void quoting(void) {
    puts(str(  a   +"b\n" '\\'  '"' /* comment */ c
               d));
    puts(str(-x-));
    printf("%d %d\n", -q(-1), q(-) - 1);
    printf("%d %s %s %d\n", __LINE__, __FILE__, __func__, (int)(sizeof __DATE__ + sizeof __TIME__));
#line 900 "moved.c"
    printf("%d %s\n", __LINE__, __FILE__);
}

#define HEADER <limits.h>
#include HEADER
#pragma GCC diagnostic ignored "-Wall"
#pragma mark - Conditions

static void conditions(void) {
#if 300 * 300 == 90000 && 0x12345678 >> 12 == 0x12345 && -7 / 2 == -3 && -7 % 2 == -1 && 1L << 20 > UINT_MAX
    puts("wide");
#endif
#if -1 < 0u || 0 && 1 / 0 || (defined x ? !defined(x) : 1 / 0) || unknown
    puts("wrong");
#elif 'A' == 65 && ~0 == -1 && (2 || 1 / 0) == 1 && 100000 % 7 == 5
#if 0
#unknown directive, isn't read
#else
    puts("second");
#endif
#else
    puts("wrong");
#endif
}

int main(void) {
    rescanning();
    quoting();
    conditions();
    return q(
#ifdef x
        0
#endif
    );
}
