/* strtof gives the nearest float, and finds where the number ends. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "seeded.h"

int main(void) {
    static const char* const texts[] = {
        "0",
        "-0.0",
        " +1",
        "12.5e-1x",
        ".5",
        "5.",
        "1e",
        "1e+",
        "1E+2",
        "0.1",
        "000.00100",
        "1e10",
        "16777217",
        "16777219",
        "16777217.0000000000000000000000000000000000000001",
        "3.4028235e38",
        "3.4028236e38",
        "1e39",
        "1e99999",
        "1e-99999",
        "1.17549435e-38",
        "1e-45",
        "7.1e-46",
        "7e-46",
        "0e999",
        "inf",
        "-Infinity",
        "infinit",
        "in",
        ".",
        "-",
        "e5",
        "",
        "7.00649232162408535461864791644958065640130970938257885878534141944895541342930300743319094181060791015625e-"
        "46",
        "7.00649232162408535461864791644958065640130970938257885878534141944895541342930300743319094181060791015626e-"
        "46"};
    char text[24], *end;
    int wrong = 0;

    for (unsigned i = 0; i < sizeof texts / sizeof *texts; i++) {
        errno = 0;
        unsigned long bits = bits_in(strtof(texts[i], &end));
        /* ISO C leaves it open whether a subnormal result is a range error. */
        printf("%.20s: %08lx %d %d\n", texts[i], bits, (int)(end - texts[i]), errno == ERANGE && bits != 1);
    }
    for (int i = 0; i < 30; i++) {
        uint32_t bits = next_random() & 0xFEFFFFFFUL;
        sprintf(text, "%.8e", float_with_bits(bits));
        wrong += bits_in(strtof(text, NULL)) != bits;
    }
    printf("%d wrong\n", wrong);
    return 0;
}
