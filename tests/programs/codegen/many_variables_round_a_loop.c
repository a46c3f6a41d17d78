/* Hundreds of values cross a loop's edge at once, and some of them change places as they do. */
#include <stdio.h>

#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define FIFTY(f, n) TEN(f, n##0) TEN(f, n##1) TEN(f, n##2) TEN(f, n##3) TEN(f, n##4)
#define ALL(f) FIFTY(f, 1) FIFTY(f, 2) FIFTY(f, 3) FIFTY(f, 4)
#define DECLARE(n) unsigned v##n = n;
#define ADD(n) v##n += step;
#define PASS_ON(n) held = v##n, v##n = carried, carried = held;
#define MIX(n) sum = (sum << 1 ^ sum >> 15 ^ v##n) & 0xFFFF;

static volatile unsigned step = 3;

int main(void) {
    ALL(DECLARE)
    unsigned sum = 0, carried = 7, held;
    for (; step; step--) {
        FIFTY(ADD, 1) FIFTY(ADD, 2) FIFTY(ADD, 3)
        TEN(PASS_ON, 10) FIFTY(PASS_ON, 4)
    }
    ALL(MIX)
    printf("%u %u\n", sum, carried);
    return 0;
}
