// The report of a failed assertion, made without printf so that assert stays small.
#include <assert.h>

#include "text.h"

void __assert_failed(const char* condition, const char* file, unsigned line, const char* function) {
    char number[6];
    __decimal_text(number, line);
    fputs("Assertion '", stderr);
    fputs(condition, stderr);
    fputs("' failed in file ", stderr);
    fputs(file, stderr);
    fputs(", line ", stderr);
    fputs(number, stderr);
    fputs(", function ", stderr);
    fputs(function, stderr);
    fputs("\n", stderr);
    abort();
}
