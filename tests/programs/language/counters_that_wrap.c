/* A loop whose test can fail only after its signed counter has wrapped still ends, as it does without optimisation. */
#include <stdio.h>

volatile int start = 32000;

int main(void) {
    unsigned rounds;
    long sum;
    int i;

    rounds = 0;
    for (i = 32000; i > 0; i++) rounds++;
    printf("%u %d\n", rounds, i);

    rounds = 0;
    for (i = start; i >= 0; i += 7) rounds++;
    printf("%u %d\n", rounds, i);

    sum = 0;
    for (i = 32760; i < 32778u; i++) sum += i;
    printf("%ld\n", sum);

    sum = 0;
    for (i = 32760; i != -32760; i++) sum += i;
    printf("%ld\n", sum);

    sum = 0;
    for (i = -32766; i < 0; i--) sum += i;
    printf("%ld %d\n", sum, i);

    rounds = 0;
    i = 0;
    do rounds++;
    while (i += 64);
    printf("%u\n", rounds);

    rounds = 0;
    i = -32768;
    do rounds += i < 0;
    while (++i != -32768);
    printf("%u\n", rounds);
    return 0;
}
