// Copies and fills whose size is known only at run time touch their bytes and no others.
#include <stdio.h>
#include <string.h>

static unsigned char from[600], to[600];
volatile unsigned sizes[] = {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 23, 32, 33, 47, 248, 255, 256, 257, 264, 511, 512, 519};

int main(void) {
    unsigned wrong = 0;
    for (unsigned i = 0; i < sizeof from; i++) from[i] = i % 251 + 2;
    for (unsigned k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        const unsigned size = sizes[k];
        memset(to + 5, 1, size);
        for (unsigned i = 0; i < size + 16; i++) wrong += to[i] != (i >= 5 && i < size + 5);
        memcpy(to + 5, from + k, size);
        for (unsigned i = 0; i < size + 16; i++) wrong += to[i] != (i >= 5 && i < size + 5 ? from[i - 5 + k] : 0);
        memset(to + 5, 0, size);
    }
    printf("%u wrong\n", wrong);
}
