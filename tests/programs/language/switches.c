/* Switches on wide values, with ranges, and into loops and blocks. */
#include "check.h"

static int classify(long n) {
    switch (n) {
    case -100000 ... -1: return 1;
    default: return 0;
    case 0x10000: return 2;
    case 3 ... 5: n++;
    case 6: return (int)n;
    }
}

static int unrolled(int count) {
    int steps = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
        int skipped;
    case 0: do { steps++;
    case 2: steps++;
    case 1: skipped = 1; steps += skipped;
        } while (--rounds);
    }
    return steps;
}

int main(void) {
    int i, sum = 0;
    for (i = 0; i < 4; i++) {
        switch ((unsigned char)(i - 1)) {
        case 255: continue;
        case 1: break;
        default: switch (i) case 3: sum += 100;
        }
        sum++;
    }
    CHECK(sum == 103);
    CHECK(classify(-1) == 1 && classify(-100000) == 1 && classify(-100001) == 0 && classify(0) == 0);
    CHECK(classify(0x10000) == 2 && classify(5) == 6 && classify(6) == 6 && classify(0x10006) == 0);
    CHECK(unrolled(7) == 7 && unrolled(8) == 8 && unrolled(9) == 9);
    return DONE();
}
