// ElfC's raw console, which translates nothing.
#include "stream.h"

int getch(void) { return __console_in(); }

int putch(int c) {
    __console_out(c);
    return c;
}
