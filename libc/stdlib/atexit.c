// Functions to call at exit.
#include <errno.h>
#include <stdlib.h>

#include "exit.h"
#include "system.h"

static unsigned char count;

int atexit(void (*handler)(void)) {
    if (count == __setting_CLIB_EXIT_STACK_SIZE) {
        errno = ENOMEM;
        return -1;
    }
    __exit_handlers[count++] = handler;
    return 0;
}

void __run_exit_handlers(void) {
    while (count) __exit_handlers[--count]();
}
