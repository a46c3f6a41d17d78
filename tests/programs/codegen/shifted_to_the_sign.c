// A value that is shifted by nearly its whole width, and compared with what it can and cannot then be.
#include <stdint.h>
#include <stdio.h>

static volatile signed char signs[] = {-1, 1};

#define COMPARE(value, count)                                                                                  \
    printf(" %d%d%d%d%d", value >> count == -1, value >> count == 0, value >> count == 1, value >> count == 2, \
           value >> count != 3)
#define SHOW(type, bits)                                           \
    do {                                                           \
        const type value = (type)(signs[i] * (1LL << (bits - 2))); \
        COMPARE(value, (bits - 1));                                \
        COMPARE(value, (bits - 2));                                \
    } while (0)

int main(void) {
    for (int i = 0; i < 2; i++) {
        SHOW(int16_t, 16);
        SHOW(int32_t, 32);
        SHOW(int64_t, 64);
        SHOW(uint64_t, 64);
        putchar('\n');
    }
    return 0;
}
