// One table holds both kinds, but no call gives a `long` to a function that takes an `int`, so nothing recurs.
// pass: note-targets
// lacks: __stack_overflow
// prints: 11
#include <stdio.h>
typedef void Any(void);
static Any *volatile table[8];
volatile unsigned char in;
static int a(long x, int y) { return x > y; }
static int b(long x, int y) { return x < y; }
static int c(long x, int y) { return x == y; }
static int d(long x, int y) { return x != y; }
#define STEP(name, n) \
    static int name(int x, long y) { return ((int (*)(long, int))table[in & 3])(y, x) + n; }
STEP(e, 10) STEP(f, 20) STEP(g, 30) STEP(h, 40)
int main(void) {
    table[0] = (Any *)a, table[1] = (Any *)b, table[2] = (Any *)c, table[3] = (Any *)d;
    table[4] = (Any *)e, table[5] = (Any *)f, table[6] = (Any *)g, table[7] = (Any *)h;
    printf("%d\n", ((int (*)(int, long))table[4 + in])(1, 70000));
}
