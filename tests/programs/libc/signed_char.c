/* The library gives a program whose char is signed what it expects, whether or not the optimiser knows the values. */
#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#if '\xE9' != -23 || CHAR_MAX != 127
#error char is not signed
#endif

#define SHOW(value) printf("%s: %d\n", #value, (int)(value))

static inline __attribute__((always_inline)) void try_with(const char *text, char accent) {
    char copy[8];
    SHOW(text[1]);
    SHOW(strchr(text, accent) - text);
    SHOW(strrchr(text, accent) - text);
    SHOW((char *)memchr(text, accent, 4) - text);
    SHOW(strcspn(text, "\xE9"));
    SHOW(strcmp(text, "az") > 0 && strncmp(text, "az", 2) > 0 && memcmp(text, "az", 2) > 0);
    SHOW(strcasecmp(text, "AZ") > 0 && strcoll(text, "az") > 0);
    SHOW(isalpha(accent) || isspace(accent) || isprint(accent) || iscntrl(accent) || isdigit(accent));
    SHOW(toupper(accent) == accent && tolower(accent) == accent);
    SHOW(*(char *)memset(copy, accent, 2));
    SHOW(sprintf(copy, "%c%hhd", accent, accent) == 4 && strcmp(copy, "\xE9-23") == 0);
    SHOW(sscanf(text, "%[a\xE0-\xEF]", copy) == 1 ? strlen(copy) : 0);
    wchar_t wide;
    SHOW(mbtowc(&wide, text + 1, 1) == 1 ? wide : 0);
    SHOW(btowc(accent));

    FILE *file = fmemopen(copy, sizeof copy, "w+");
    SHOW(fputc(accent, file));
    SHOW(putc('\xFF', file));
    rewind(file);
    char *line = NULL;
    size_t size = 0;
    SHOW(getdelim(&line, &size, accent, file));
    SHOW(fgetc(file));
    SHOW(ungetc(accent, file));
    fclose(file);
}

int main(void) {
    const char *volatile text = "a\xE9z\xE9";
    try_with("a\xE9z\xE9", '\xE9');
    try_with(text, text[1]);
    SHOW(localeconv()->frac_digits == CHAR_MAX);
    return 0;
}
