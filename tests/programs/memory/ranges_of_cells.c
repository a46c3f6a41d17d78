/* What an array may hold depends on every way that it is written. */
#include <stdio.h>
#include <string.h>

static volatile unsigned char one = 1;
static int by_bytes[4], by_copy[4], by_fill[4], source[4], counted[4], table[4] = {1, 2, -300, 4};
static unsigned char halves[6];
static struct pair { int small, large; } pairs[3];
static union { struct { char skipped; int word; } shifted; int word; } overlaid[2];

static int depth(int n) { return n > 700 ? n : depth(n + 1) + (n & 1) - depth(701) + 701; }

int main(void) {
    int i, *large = &pairs[one].large;

    by_bytes[one] = 5;
    ((unsigned char *)by_bytes)[one + 2] = 1;
    source[one] = -1000;
    by_copy[one] = 1;
    memcpy(by_copy, source, sizeof source);
    by_fill[one] = 1;
    memset(by_fill, 1, 2 + one);
    printf("%d %d %d %d\n", by_bytes[one], by_copy[one], by_fill[one - 1], table[one + 1] / 3);

    for (i = 0; i < 1000; i++) counted[one] = counted[one] + 40;
    printf("%u %d\n", counted[one], counted[one] < 0);

    *(int *)(halves + one) = 0x0507;
    printf("%x\n", *(int *)(halves + 2 * one - 2));

    pairs[one].small = 3;
    pairs[one].large = 4;
    *large = -4000;
    printf("%d %d\n", pairs[one].small, pairs[one].large >> 2);

    overlaid[one].shifted.word = 1;
    printf("%d\n", overlaid[one].word == (sizeof overlaid[0] == 3 ? 256 : 0));
    printf("%d\n", depth(690 + one));
    return 0;
}
