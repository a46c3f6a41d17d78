/* Blocks keep their contents through random use, the heap ends before the stack, and all of it comes back. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "seeded.h"

enum { SLOTS = 16 };
static unsigned char* blocks[SLOTS];
static unsigned sizes[SLOTS];

/* Takes and overwrites the whole heap, and frees it again. */
static unsigned exhaust(void) {
    void **chain = NULL, **block;
    unsigned count = 0;
    for (; (block = malloc(500)) != NULL; count++) {
        memset(block, 0xD3, 500);
        *block = chain;
        chain = block;
    }
    for (; chain; chain = block) {
        block = *chain;
        free(chain);
    }
    return count;
}

int main(void) {
    int damaged = 0;
    unsigned before = exhaust();
    printf("%d %d\n", before > 10, errno == ENOMEM);
    for (int step = 0; step < 400; step++) {
        unsigned slot = random_below(SLOTS), size = random_below(40), kept = sizes[slot];
        if (random_below(2)) {
            blocks[slot] = realloc(blocks[slot], size);
            if (kept > size) kept = size;
        } else {
            free(blocks[slot]);
            blocks[slot] = calloc(size, 1);
            for (kept = 0; kept < size; kept++) blocks[slot][kept] += slot + 1;
        }
        for (unsigned i = 0; i < kept; i++) damaged += blocks[slot][i] != slot + 1;
        memset(blocks[slot], slot + 1, sizes[slot] = size);
    }
    printf("%d damaged\n", damaged);
    printf("%d %d %d\n", !malloc(65535u), !calloc(256, 256), !realloc(blocks[0], 65534u));
    for (int slot = 0; slot < SLOTS; slot++) free(blocks[slot]);
    printf("%d\n", exhaust() + 1 >= before);
    return 0;
}
