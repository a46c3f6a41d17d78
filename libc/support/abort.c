// Leaving at once.
#include <stdlib.h>

#include "exit.h"

__attribute__((weak)) void __signal_abort(void) {}

void abort(void) {
    __signal_abort();
    __leave(EXIT_ERROR);
}

void _Exit(int status) { __leave(status); }
