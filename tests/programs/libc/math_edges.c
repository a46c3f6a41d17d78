/* Results that must be exact, special values, and errno. */
#include <errno.h>
#include <math.h>
#include <stdio.h>

static volatile float zero;

static void show(float x) {
    if (isnan(x)) {
        printf("nan");
    } else {
        printf("%.9g", x);
    }
    printf("%s ", errno == EDOM ? "/domain" : errno == ERANGE ? "/range" : "");
    errno = 0;
}

int main(void) {
    float whole;
    int power;
    show(powf(10 + zero, 2)), show(powf(10 + zero, 10)), show(powf(zero - 2, 3)), show(powf(2 + zero, -20));
    show(powf(81 + zero, 0.5f)), show(powf(zero, 0)), show(powf(zero, -1)), show(powf(zero - 2, 0.5f)),
        show(powf(10 + zero, 39));
    putchar('\n');
    show(log10f(1000 + zero)), show(log2f(0.125f + zero)), show(logf(1 + zero)), show(logf(zero)), show(logf(zero - 1));
    show(expf(zero)), show(expf(89 + zero)), show(expf(zero - 200)), show(sqrtf(zero - 1)), show(sqrtf(2 + zero));
    putchar('\n');
    show(floorf(zero - 0.5f)), show(ceilf(zero - 0.5f)), show(roundf(zero + 2.5f)), show(rintf(zero + 2.5f));
    show(truncf(zero - 1e9f)), show(modff(zero - 3.25f, &whole)), show(whole), show(fmodf(zero - 7.5f, 2)),
        show(fmodf(1, zero));
    putchar('\n');
    show(frexpf(zero + 48, &power)), show(power), show(ldexpf(zero + 3, -150)), show(ldexpf(zero + 1, 128));
    show(hypotf(zero + 3, 4)), show(cbrtf(zero - 27)), show(asinf(zero + 2)), show(atan2f(zero, -1)), show(cosf(zero));
    putchar('\n');
    return 0;
}
