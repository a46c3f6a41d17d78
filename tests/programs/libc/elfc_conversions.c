/* ElfC's own conversions to text, and its random numbers. */
#include <float32.h>
#include <stdio.h>

int main(void) {
    static const float32_t values[] = {0, -2.75f, 100, 3.14159f, 1234567, 0.00001f, 999999999999.0f, INFINITY, NAN};
    char a[FP_BUF_SZ], b[FP_BUF_SZ], c[FP_BUF_SZ], d[FP_BUF_SZ], e[FP_BUF_SZ];
    for (int i = 0; i < 9; i++) {
        ftoa(values[i], a);
        ftos(values[i], b);
        fstrf(c, values[i], 2, 'f');
        fstrf(d, values[i], -3, 'e');
        int length = fstrf(e, values[i], 4, 'g');
        printf("%s %s %s %s %s %d\n", a, b, c, d, e, length);
    }
    itoa(-32767 - 1, a), itou(65535u, b), itox(171, c);
    printf("%s %s %s %s %s\n", a, b, c, i32toa(-2147483647L - 1, d), u32toa(4294967295UL, e));
    printf("%p %s (%u%)\n", (void*)171, (char*)NULL, 7);
    for (int i = 0; i < 3; i++) printf("%d ", rand());
    printf("%d %d %d\n", samef(1, 2), samef(1, 1.0000005f), ltf(1, 2));
    return 0;
}
