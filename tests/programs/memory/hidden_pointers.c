/* A store still reaches its variable after the pointer has been taken apart, copied by bytes, or kept on the heap. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

volatile int one = 1;
static int a, b, c, d, g[4];

OPAQUE static void by_halves(unsigned char high, unsigned char low) { *(int *)(high * 256u + low) += one; }
OPAQUE static void by_xor(unsigned hidden) { *(int *)(hidden ^ 0x5A5Au) += one; }
OPAQUE static void by_heap(int **cell) { **cell += one; }

OPAQUE static void by_bytes(int *const *source) {
    int *copy;
    unsigned i;
    for (i = 0; i < sizeof copy; i++) ((char *)&copy)[i] = ((const char *)source)[i];
    *copy += one;
}

int main(void) {
    int *p = &c, **cell = malloc(sizeof *cell), i;
    *cell = &d;
    for (i = 0; i < 100; i++) {
        a++, b++, c++, d++;
        by_halves((unsigned)&a >> 8, (unsigned)&a);
        by_xor((unsigned)&b ^ 0x5A5Au);
        by_bytes(&p);
        by_heap(cell);
        g[1]++;
        memmove(g + one, g + 2 - one, sizeof g[0]);
        g[one]++;
    }
    printf("%d %d %d %d %d\n", a, b, c, d, g[1]);
    return 0;
}
