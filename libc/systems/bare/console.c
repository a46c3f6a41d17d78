// The console without the terminal layer: stdio goes straight to putchar and getchar.
#include "stream.h"

__attribute__((weak)) void __console_write(unsigned char c) { putchar(c); }
__attribute__((weak)) void __console_read_line(void) {}
__attribute__((weak)) int __console_next(void) { return getchar(); }
__attribute__((weak)) int __default_getchar(void) { return __translated_key(__console_in()); }
