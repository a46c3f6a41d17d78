// A shift of several bits keeps each of its bytes, also one in the accumulator, from one pass to the next.
#include <stdio.h>

volatile unsigned seeds[] = {0xffff, 0xc0de, 0x7f41};

int main(void) {
    for (int i = 0; i < 3; i++) {
        unsigned x = seeds[i];
        printf("%u %d %lu\n", (x >> 6) % 12, (int)x >> 5, ((unsigned long)x << 6) >> 3);
    }
    return 0;
}
