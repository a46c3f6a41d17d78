/* On a bare board, a program's own putchar and getchar carry all of stdio. */
#include <ctype.h>
#include <stdio.h>

static const char* input = "42 cosmac\n";

int getchar(void) { return *input ? *input++ : EOF; }
int putchar(int c) { return putch(toupper(c)); }

int main(void) {
    char word[8];
    int number;
    scanf("%d %7s", &number, word);
    printf("%x %s ", number, word);
    puts("done");
    return 0;
}
