/* Counts the lines, words and characters of files, or of the console up to Ctrl-Z.
       elfc --run wc.c -- wc.c */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>

static void count(FILE *file, const char *name) {
    long lines = 0, words = 0, characters = 0;
    bool in_word = false;
    int c;
    while ((c = getc(file)) != EOF) {
        characters++;
        if (c == '\n') lines++;
        if (!in_word && !isspace(c)) words++;
        in_word = !isspace(c);
    }
    printf("%7ld %7ld %7ld %s\n", lines, words, characters, name);
}

int main(int argc, char **argv) {
    int status = 0;
    if (argc < 2) count(stdin, "(console)");
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (file) {
            count(file, argv[i]);
            fclose(file);
        } else {
            perror(argv[i]);
            status = 1;
        }
    }
    return status;
}
