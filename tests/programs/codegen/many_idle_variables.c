/* Hundreds of values wait in memory while a loop runs and the function calls itself. */
#include <stdio.h>

#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define FIFTY(f, n) TEN(f, n##0) TEN(f, n##1) TEN(f, n##2) TEN(f, n##3) TEN(f, n##4)
#define ALL(f) FIFTY(f, 1) FIFTY(f, 2) FIFTY(f, 3) FIFTY(f, 4)
#define DECLARE(n) const unsigned v##n = (step ^ n) + depth;
#define MIX(n) sum = (sum << 1 ^ sum >> 15 ^ v##n) & 0xFFFF;

static volatile unsigned step = 3;

static unsigned mix(unsigned depth) {
    ALL(DECLARE)
    unsigned sum = depth ? mix(depth - 1) : 1;
    for (unsigned i = 0; i < step; i++) sum += i ^ v100;
    ALL(MIX)
    return sum;
}

int main(void) {
    printf("%u\n", mix(step - 2));
    return 0;
}
