/* The expected value is only a hint, but it is still evaluated. */
#include <stdio.h>

int main(void) {
    int hints = 0, tests = 0;
    const int value = __builtin_expect(tests += 5, hints++);
    printf("%d %d %d\n", value, tests, hints);
    return 0;
}
