// The board's driver is under all of stdio, with the terminal layer between. The program's settings and getchar win.
#pragma output CRT_CONSOLE_PORT = 3
#include <stdio.h>

int getchar(void) {
    static const char *keys = "4x\b2\r\n7\n";
    return *keys++;
}

int main(void) {
    int first, second;
    scanf("%d%d", &first, &second);
    printf("got %d\n", first + second);
}
