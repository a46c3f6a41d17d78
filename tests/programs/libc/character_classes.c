/* Every class and conversion of <ctype.h>, as the ranges of values that are in it. */
#include <ctype.h>
#include <stdio.h>

static int lowers(int c) { return tolower(c) != c && tolower(c) == c + 32; }
static int raises(int c) { return toupper(c) != c && toupper(c) == c - 32; }

int main(void) {
    static int (*const classes[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit,  isgraph, islower,
                                          isprint, ispunct, isspace, isupper, isxdigit, lowers,  raises};
    for (unsigned i = 0; i < sizeof classes / sizeof *classes; i++) {
        int was_in = 0;
        for (int c = EOF; c < 256; c++) {
            int is_in = classes[i](c) != 0;
            if (is_in != was_in) printf(is_in ? " %d" : "-%d", c - was_in);
            was_in = is_in;
        }
        putchar('\n');
    }
    return 0;
}
