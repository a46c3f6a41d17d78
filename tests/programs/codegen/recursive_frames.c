/* Mutual recursion with frames of odd and large sizes, left by return and by longjmp. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
static int odd(int n, char* up);
static jmp_buf* top;
static int large(int n, char* up) {
    char b[301];
    long keep = n * 100003L;
    memset(b, n, sizeof b);
    b[300] = up[0];
    if (n) keep += odd(n - 1, b + 299);
    return (int)(keep % 1000) + b[0] + b[300] + b[255];
}
static int odd(int n, char* up) {
    char b[3];
    char c = up[1];
    b[0] = n;
    b[1] = c;
    b[2] = *up;
    return n ? large(n - 1, b) + c + b[2] : c;
}
static int catcher(int n, long wide) {
    jmp_buf here, *outer = top;
    volatile int seen = n;
    int fixed = n * 7, code;
    top = &here;
    if ((code = setjmp(here)) != 0) {
        printf("%d:%d,%d,%d,%ld ", n, code, seen, fixed, wide);
        top = outer;
        if (n < 3) longjmp(*outer, code + 1);
        return fixed + code;
    }
    seen += 10;
    if (n == 0) longjmp(here, 1);
    return catcher(n - 1, wide * 3) + fixed;
}
static float halves(float x, int n, long long q) { return n ? halves(x / 2, n - 1, q * 5) + x + (float)(q >> 30) : x; }
int main(void) {
    printf("%d\n", large(9, "ab"));
    printf("%d\n", catcher(5, 70000L));
    printf("%ld\n", (long)(halves(100.5f, 6, 123456789012LL) * 4));
    return 0;
}
