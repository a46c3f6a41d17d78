/* strtol and its kin: bases, prefixes, where they stop, and saturation. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static void show(const char* text, int base) {
    char *end, *wide_end;
    long long wide = strtoll(text, &wide_end, base);
    long narrow = strtol(text, &end, base);
    printf("%s: %ld %d %d\n", text, narrow, (int)(end - text), wide == narrow && wide_end == end);
}

static void show_range(int is_expected) {
    printf("%d%d ", is_expected, errno == ERANGE);
    errno = 0;
}

int main(void) {
    show(" \t-42x", 10), show("+0x1fG", 0), show("0x", 16), show("0xg", 0), show("0778", 0), show("zZ", 36),
        show("1012", 2);
    show("-", 10), show("", 0), show("2147483647", 10), show("-2147483648", 10), show("7fffffff", 16), show("1771", 10);
    errno = 0;
    show_range(strtol("99999999999999999999", NULL, 10) == LONG_MAX);
    show_range(strtol("-99999999999999999999", NULL, 10) == LONG_MIN);
    show_range(strtoul("-99999999999999999999", NULL, 10) == ULONG_MAX);
    show_range(strtoul("-1", NULL, 10) == ULONG_MAX);
    show_range(strtoul("4294967295", NULL, 10) == 4294967295UL);
    show_range(strtoll("9223372036854775808", NULL, 10) == LLONG_MAX);
    show_range(strtoll("-9223372036854775808", NULL, 10) == LLONG_MIN);
    show_range(strtoull("18446744073709551616", NULL, 10) == ULLONG_MAX);
    printf("\n%d %d %d %ld %lld\n", atoi(" -32768"), atoi("+7up"), atoi("x"), atol("-1234567"), atoll("123456789012"));
    return 0;
}
