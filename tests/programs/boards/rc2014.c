// A line is edited and echoed through the 6850.
#include <stdio.h>

int main(void) {
    char line[20];
    int number;
    fgets(line, sizeof line, stdin);
    scanf("%d", &number);
    printf("[%d] %s", number * 2, line);
}
