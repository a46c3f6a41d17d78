// A line is edited and echoed over Q and EF3.
#include <stdio.h>

int main(void) {
    char line[20];
    int number;
    fgets(line, sizeof line, stdin);
    scanf("%d", &number);
    printf("[%d] %s", number * 2, line);
}
