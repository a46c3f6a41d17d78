/* The command line is split at blanks; quotes group, and a backslash protects a character. */
#include <stdio.h>

int main(int argc, char** argv) {
    printf("%d", argc);
    while (*++argv) printf(" [%s]", *argv);
    putchar('\n');
    return 0;
}
