// Functions to call at exit.
#include <errno.h>
#include <stdlib.h>

#include "exit.h"

static void (*handlers[32])(void);
static unsigned char count;

int atexit(void (*handler)(void)) {
    if (count == sizeof handlers / sizeof *handlers) {
        errno = ENOMEM;
        return -1;
    }
    handlers[count++] = handler;
    return 0;
}

void __run_exit_handlers(void) {
    while (count) handlers[--count]();
}
