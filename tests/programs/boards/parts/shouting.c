#include <ctype.h>

__sfr __at(3) UART;

int putchar(int c) { return UART = toupper(c); }
int getchar(void) { return UART; }
