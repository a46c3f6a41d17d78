/* Formats, files, strings and the heap. The console input is this file. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char line[100], word[20], *blocks[8];
    int a, b, n;
    FILE *file = fopen("notes.txt", "w");
    printf("[%5d|%-5d|%05d|%+d|% d|%#x|%#o|%X|%.3d|%*s|%.2s|%c%%|%u|%d]\n", 42, 42, -42, 1, 1, 255, 8, 0xABC, 7, 4, "r",
           "cut", 'c', -1, -32767 - 1);
    for (n = 0; n < 900; n++) fprintf(file, "%d\n", n);
    fclose(file);
    file = fopen("notes.txt", "a");
    fputs("end 0x1f", file);
    fclose(file);
    file = fopen("notes.txt", "r");
    for (b = 0; fscanf(file, "%d", &a) == 1;) b ^= a * 3;
    n = fscanf(file, "%[a-z] %i", word, &a);
    printf("%d %d %s %d %d\n", b, n, word, a, feof(file) != 0);
    fseek(file, -8, SEEK_END);
    printf("%d ", (int)ftell(file));
    puts(fgets(line, 4, file));
    fclose(file);
    n = remove("notes.txt");
    printf("%d %d\n", n, fopen("notes.txt", "r") == NULL);

    printf("%d counts %n\n", n);
    putchar(getchar());
    fputs(fgets(line, sizeof line, stdin), stdout);
    for (char *part = strtok(line, " ,"); part; part = strtok(NULL, " ,")) printf("%d", (int)strlen(part));
    sprintf(line, "%s-%d", "abcdef", atoi(" -12"));
    memmove(line + 2, line, 5);
    memmove(line, line + 1, 3);
    printf(" %s %s %d %d %d\n", line, strstr(line, "de"), strcmp("a", "b") < 0, strncmp("abc", "abd", 2), rand());
    for (a = 0, n = -1; n < 256; n++)
        a = a * 3 + !isalpha(n) + 2 * !isspace(n) + 4 * !ispunct(n) + 8 * !isxdigit(n) + 16 * !iscntrl(n) + toupper(n);
    printf("%d\n", a);

    for (n = 0; n < 8; n++) blocks[n] = memset(malloc(2000), n, 2000);
    for (n = 1; n < 7; n++) free(blocks[n]);
    blocks[0] = realloc(blocks[0], 10000);
    printf("%d %d %d\n", blocks[0][1999], blocks[7][0], malloc(40000u) == NULL);
    return 0;
}
