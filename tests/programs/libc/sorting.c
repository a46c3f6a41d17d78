/* qsort orders every shape of input in about n log n comparisons, and bsearch finds what is there. */
#include <stdio.h>
#include <stdlib.h>

#include "seeded.h"

enum { MOST = 200 };
static unsigned char items[MOST][3];
static long comparisons;

static int compare(const void* a, const void* b) {
    comparisons++;
    return *(const unsigned char*)a - *(const unsigned char*)b;
}

static unsigned key(int shape, int i, int count) {
    switch (shape) {
    case 0: return random_below(250);
    case 1: return random_below(3);
    case 2: return i;
    case 3: return count - i;
    case 4: return i < count / 2 ? i : count - i;
    default: return 7;
    }
}

static int sorts(int shape, int count) {
    unsigned sum = 0;
    unsigned char absent = 255;
    for (int i = 0; i < count; i++) {
        items[i][2] = ~(items[i][0] = key(shape, i, count));
        sum += items[i][1] = i;
    }
    comparisons = 0;
    qsort(items, count, sizeof *items, compare);
    if (comparisons > count * 14L) return 0;
    for (int i = 0; i < count; i++) {
        if ((items[i][0] ^ items[i][2]) != 255 || (i && items[i - 1][0] > items[i][0])) return 0;
        const unsigned char* found = bsearch(items[i], items, count, sizeof *items, compare);
        if (!found || *found != items[i][0]) return 0;
        sum -= items[i][1];
    }
    return sum == 0 && !bsearch(&absent, items, count, sizeof *items, compare);
}

int main(void) {
    for (int shape = 0; shape < 6; shape++) {
        for (int count = 0; count < 10; count++) printf("%d", sorts(shape, count));
        printf(" %d\n", sorts(shape, MOST));
    }
    return 0;
}
