// The "C" locale.
#include <limits.h>
#include <locale.h>
#include <string.h>

char* setlocale(int category, const char* name) {
    if ((unsigned)category > LC_TIME) return NULL;
    return !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") ? "C" : NULL;
}

// `n` says that a number is not available.
#define CONVENTIONS(n) {".", "", "", "", "", "", "", "", "", "", n, n, n, n, n, n, n, n, n, n, n, n, n, n}

struct lconv* localeconv(void) {
    static const struct lconv conventions = CONVENTIONS(UCHAR_MAX);
    return (struct lconv*)&conventions;
}

struct lconv* __localeconv_signed(void) {
    static const struct lconv conventions = CONVENTIONS(SCHAR_MAX);
    return (struct lconv*)&conventions;
}
