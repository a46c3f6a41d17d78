#pragma output CLIB_MALLOC_HEAP_SIZE = 100
#pragma output CLIB_EXIT_STACK_SIZE = 2
#include <stdio.h>
#include <stdlib.h>

static void bye(void) { puts("bye"); }

int main(void) {
    int blocks = 0, handlers = 0;
    while (malloc(30)) blocks++;
    while (atexit(bye) == 0) handlers++;
    printf("%d %d\n", blocks, handlers);
}
