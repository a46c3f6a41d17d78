/* Every mix of flags, width and precision on integers, strings and characters. */
#include <stdio.h>

#include "seeded.h"

int main(void) {
    static const char* const fields[] = {"", "1", "7", ".0", ".3", "7.3", "2.6"};
    static const int values[] = {0, 9, 255, 32767, -1, -32767 - 1};
    char format[16], text[40];
    int count;

    for (const char* conversion = "duoxX"; *conversion; conversion++) {
        for (int i = 0; i < 60; i++) {
            char* out = format;
            *out++ = '%';
            for (const char* flag = "-+ #0"; *flag; flag++) {
                if (random_below(3) == 0) *out++ = *flag;
            }
            sprintf(out, "%sh%c", fields[random_below(7)], *conversion);
            hash += sprintf(text, format, values[random_below(6)]);
            hash_text(text);
        }
        printf("%c %04x\n", *conversion, hash);
    }
    printf("[%ld] [%lu] [%lx] [%lo] [%+12ld] [%-12ld] [%012ld]\n", -2147483647L - 1, 4294967295UL, 0xDEADBEEFUL,
           1000000UL, 70000L, -5L, -70000L);
    printf("[%lld] [%llu] [%#llX] [%llo] [%.0ld] [%ld]\n", -9223372036854775807LL - 1, 18446744073709551615ULL,
           0xABCDEF012345ULL, 18446744073709551615ULL, 0L, 0L);
    printf("[%hhd] [%hhu] [%zu] [%jd]\n", 200, 300, sizeof(char[7]), (intmax_t)-3);
    printf("[%*d] [%*d] [%.*d] [%.*d] [%*.*s]\n", 4, 1, -4, 2, 3, 3, -1, 0, 5, 2, "abc");
    printf("[%5s] [%-5s] [%.0s] [%.9s] [%-3c] [%%]%n\n", "ab", "ab", "ab", "ab", 'x', &count);
    printf("%d %d", count, snprintf(NULL, 0, "%d", 12345));
    printf(" %d", snprintf(text, 4, "%s", "truncated"));
    printf(" %s", text);
    printf(" %d", snprintf(text, 1, "ab"));
    printf(" [%s]\n", text);
    return 0;
}
