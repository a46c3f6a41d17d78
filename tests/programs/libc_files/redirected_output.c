/* freopen sends printf and puts to a file, while stderr stays on the console. */
#include <stdio.h>

int main(void) {
    char line[16];
    freopen("out.txt", "w", stdout);
    printf("one\n");
    puts("two");
    fclose(stdout);
    freopen("out.txt", "r", stdin);
    while (fgets(line, sizeof line, stdin)) fprintf(stderr, "> %s", line);
    return 0;
}
