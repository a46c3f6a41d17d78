/* A volatile store keeps the order of its bytes, though its value comes from those very bytes. */
#include <stdio.h>

unsigned char bytes[4] = {1, 2, 3, 4};
unsigned char *volatile hidden = bytes;

int main(void) {
    unsigned char *p = hidden;
    *(volatile unsigned *)(p + 1) = *(unsigned *)p;
    printf("%d%d%d%d\n", p[0], p[1], p[2], p[3]);
    *(volatile unsigned *)(bytes + 2) = *(unsigned *)(bytes + 1);
    printf("%d%d%d%d\n", p[0], p[1], p[2], p[3]);
    return 0;
}
