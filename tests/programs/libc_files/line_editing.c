/* Backspace and Delete erase a character of the line, and nothing before its start. */
#include <stdio.h>

int main(void) {
    char line[16];
    return printf("[%s]\n", gets(line)) != 6;
}
