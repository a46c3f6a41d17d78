/* On the 1802, a store of a byte that is still in D must not pass another store, even if a third one follows. */
#include <stdio.h>

__attribute__((noinline)) static void put(char* p, char* q, char* r, char a, char b) {
    *p = a;
    *q = b;
    *r = a;
    p[1] = b;
}

static char bytes[4];
static char *volatile low = bytes, *volatile high = bytes + 2;
static volatile char one = 1, two = 2;

int main(void) {
    put(low, high, high, one, two);
    printf("%d\n", bytes[2]);
    put(high, low, low, two, one);
    printf("%d\n", bytes[0]);
}
