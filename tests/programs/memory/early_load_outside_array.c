/* A load that is moved in front of a loop may lie just outside its array, and so in another page. */
#include <stdio.h>
static int a[20], out[300];
static volatile int zero;
__attribute__((noinline)) static int f(int i, int n) {
    int j, s = 0;
    for (j = 0; j < n; j++) {
        if (j < i)
            s += a[i - 1];
        else if (j & 1)
            s ^= a[i];
        out[j] = s;
    }
    return s;
}
int main(void) {
    int i;
    for (i = 0; i < 20; i++) a[i] = 1000 + i + zero;
    for (i = 0; i < 2; i++) printf("%d %d\n", f(i + zero, 202 + zero), out[zero]);
    return 0;
}
