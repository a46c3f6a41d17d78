// A truth value computed last survives the return, which passes through the accumulator on the 1802.
#include <stdio.h>

volatile int values[] = {0, 256, 1, 0};

__attribute__((noinline)) static int is_set(int value) { return value != 0; }

int main(void) {
    unsigned count = 0;
    for (int i = 0; i < 400; i++) count += is_set(values[i & 3]);
    printf("%u\n", count);
    return 0;
}
