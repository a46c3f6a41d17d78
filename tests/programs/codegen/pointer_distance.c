/* The distance between two pointers into one array indexes another. */
#include <stdio.h>

char small[20], large[600];
int words[20];
char *volatile hidden_small = small + 3, *volatile hidden_large = large + 400;
volatile int five = 5;

int main(void) {
    char *p, *to = hidden_large;
    unsigned sum = 0;
    int i;
    for (i = 0; i < 20; i++) {
        small[i] = i * five;
        to[i] = i * five + 2;
    }
    for (i = 0; i < five * 20; i++) {
        p = hidden_small;
        to = hidden_large;
        sum += to[small + five - p] + small[five];
        sum += 3 * to[small + five + 2 - p];
        sum += 5 * *(to + 9 - (p - small - five));
    }
    printf("%u\n", sum);
    for (p = hidden_small; p < small + 20; p++) {
        to[small + 19 - p] = *p;
        words[small + 19 - p] = to[p - small];
    }
    for (i = 0; i < 20; i++) sum = sum * 3 + to[i] + words[i];
    printf("%u\n", sum);
    return 0;
}
