/* The scanf family: results, failures, sets, lengths and floats. */
#include <stdio.h>

int main(void) {
    int a = 0, b = 0, c = 0, used = 0;
    long wide = 0;
    long long widest = 0;
    signed char narrow[2] = {0, 99};
    float x = 0, y = 0;
    char first[12] = "", second[12] = "-----";

    printf("%d %d %d", sscanf("", "%d", &a), sscanf("  ", " %s", first), sscanf("x", "%d", &a));
    printf(" %d %d %d\n", sscanf("", "x"), sscanf("1,", "%d;%d", &a, &b), sscanf("1", "%d%d", &a, &b));
    printf("%d", sscanf("-0x1A 017 +9", "%i%i%i", &a, &b, &c));
    printf(": %d %d %d\n", a, b, c);
    printf("%d", sscanf("-70000 123456789012 -3", "%ld %lld %hhd", &wide, &widest, narrow));
    printf(": %ld %lld %d %d\n", wide, widest, narrow[0], narrow[1]);
    printf("%d", sscanf("1.5e2 -.25rest", "%f%g%n", &x, &y, &used));
    printf(": %g %g %d\n", x, y, used);
    printf("%d", sscanf("12345.678", "%3f%f", &x, &y));
    printf(": %g %g\n", x, y);
    printf("%d", sscanf("a-c]d xyz", "%[]a-c-]%3c", first, second));
    printf(": %s [%s]\n", first, second);
    printf("%d", sscanf("50 % skip 7", "%d%% %*s %o", &a, (unsigned*)&b));
    printf(": %d %d\n", a, b);

    printf("%d", scanf("%d,%d", &a, &b));
    printf(": %d %d, then %d\n", a, b, getchar());
    printf("%d", scanf(" %11[^\n]", first));
    printf(": %s\n", first);
    printf("%d\n", scanf("%d", &a));
    return 0;
}
