// putchar. On a bare board it is the console's driver, and the rest of stdio writes through it.
#include "stream.h"

__attribute__((weak)) int putchar(int c) {
#if __HAS_SYSTEM
    return fputc(c, stdout);
#else
    __console_put(c);
    return (unsigned char)c;
#endif
}
