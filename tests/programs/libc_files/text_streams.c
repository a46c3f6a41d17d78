/* Text files: appending across records, truncating, pushing back, and the errors of each mode. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[200], expected[200];
    int wrong = 0;
    FILE* file;
    fpos_t place;

    for (int i = 0; i < 30; i++) {
        file = fopen("log.txt", "a");
        rewind(file);
        fprintf(file, "%*d\n", 100 + i, i);
        fclose(file);
    }
    file = fopen("log.txt", "r");
    for (int i = 0; i < 30; i++) {
        if (i == 20) fgetpos(file, &place);
        sprintf(expected, "%*d\n", 100 + i, i);
        wrong += !fgets(line, sizeof line, file) || strcmp(line, expected);
    }
    printf("%d wrong, %d", wrong, feof(file) != 0);
    printf(" %d", getc(file));
    printf(" %d\n", feof(file) != 0);
    fsetpos(file, &place);
    printf("%d", fscanf(file, "%d", &wrong));
    printf(" %d %d", wrong, getc(file));
    printf(" %d", fputc('x', file));
    printf(" %d\n", ferror(file) != 0);

    fclose(freopen("log.txt", "w", file));
    file = fopen("log.txt", "r+");
    printf("%d", getc(file));
    fputs("no line end", file);
    rewind(file);
    ungetc(getc(file) - 32, file);
    printf(" %ld", ftell(file));
    printf(" %s\n", fgets(line, sizeof line, file));
    fclose(file);

    printf("%d", !fopen("none.txt", "r"));
    printf(" %d", errno == ENOENT);
    printf(" %d %d\n", !fopen("log.txt", "wx"), !fopen("log.txt", "q"));
    return 0;
}
