/* Line input loses nothing of a long line, and mixes with single keys. */
#include <stdio.h>
#include <string.h>

int main(void) {
    static char line[400];
    int key = getchar();
    printf("%c %s", key, fgets(line, 4, stdin));
    printf(" %c", getchar());
    printf(" %s", fgets(line, sizeof line, stdin));
    printf("%d\n", (int)strlen(fgets(line, sizeof line, stdin)));
    printf("[%s]", fgets(line, sizeof line, stdin));
    printf(" %d", feof(stdin) != 0);
    printf(" %d %d\n", fgets(line, sizeof line, stdin) == NULL, getchar());
    return 0;
}
