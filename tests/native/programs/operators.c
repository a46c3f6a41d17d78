/* Every operator on every pair of types, with variables and with constants on either side. */
#include <stdio.h>

int samples[] = {0, 1, -1, 2, 7, -7, 127, 128, 255, 256, -256, 1000, 32767, -32767, 0x1234};
unsigned sum;

void add(unsigned value) { sum = sum * 31 + value; }

#define COMPARE(a, b) add(a < b); add(a > b); add(a <= b); add(a >= b); add(a == b); add(a != b);
#define ALL(a, b) add(a + b); add(a - b); add(a * b); add(a & b); add(a | b); add(a ^ b); add(a && b); add(a || b); \
    if (b) { add(a / b); add(a % b); } add(a << (b & 15)); add(a >> (b & 15)); add(a ? b : -a); COMPARE(a, b)
#define UPDATE(v, b) add(v += b); add(v++); add(v *= b); add(--v); add(v >>= 3); add(v--); add(v ^= b); add(~v + !v);

int main(void) {
    for (int m = 0; m < 15; m++) {
        for (int n = 0; n < 15; n += 2) {
            int i = samples[m], j = samples[n];
            unsigned u = j;
            char c = i;
            signed char s = j;
            ALL(i, j) ALL(i, u) ALL(c, s) ALL(s, u) ALL(i, 8) ALL(u, 8) ALL(-300, j) ALL(0x9000, s) ALL(i, -3)
            ALL(-7, 2) ALL(0xFFF0, 5) ALL(-32767, -9)
            add(u % 40000 + (u < 50000) + (i > -32768));
            UPDATE(c, j) UPDATE(s, i) UPDATE(u, i) UPDATE(i, c)
        }
        printf("%x\n", sum);
    }
    return 0;
}
