/* A recursion may fill most of memory with a few large frames. */
#include <stdio.h>

volatile int deepest = 1;

static int descend(int depth) {
    volatile char block[20000];
    block[0] = block[19999] = depth + 1;
    return (depth < deepest ? descend(depth + 1) : 0) + block[0] + block[19999];
}

int main(void) {
    printf("%d\n", descend(0));
    return 0;
}
