// The "C" locale.
#include <limits.h>
#include <locale.h>
#include <string.h>

char* setlocale(int category, const char* name) {
    if ((unsigned)category > LC_TIME) return NULL;
    return !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") ? "C" : NULL;
}

struct lconv* localeconv(void) {
    enum { NONE = CHAR_MAX };
    static const struct lconv conventions = {".",  "",   "",   "",   "",   "",   "",   "",   "",   "",   NONE, NONE,
                                             NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
    return (struct lconv*)&conventions;
}
