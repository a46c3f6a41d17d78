/* <math.h> is within 2 units in the last place of the results of a double-precision library. */
#include <math.h>
#include <stdio.h>

#include "seeded.h"

static int wrong;

static void check(int line, float result, float expected) {
    if ((uint32_t)(bits_in(result) - bits_in(expected) + 2) <= 4) return;
    printf("line %d: %08lx for %08lx\n", line, bits_in(result), bits_in(expected));
    wrong++;
}

#define CHECK(result, expected) check(__LINE__, result, expected)

int main(void) {
    CHECK(sinf(0.3f), 0.29552022f);
    CHECK(sinf(2.0f), 0.9092974f);
    CHECK(sinf(3.1415927f), -8.742278e-08f);
    CHECK(sinf(-100.5f), 0.030959967f);
    CHECK(sinf(1e+20f), 0.6565767f);
    CHECK(cosf(0.7f), 0.7648422f);
    CHECK(cosf(1.5707964f), -4.371139e-08f);
    CHECK(cosf(4.0f), -0.6536436f);
    CHECK(cosf(-1e+06f), 0.93675213f);
    CHECK(tanf(0.5f), 0.5463025f);
    CHECK(tanf(1.5707963f), 13245402.0f);
    CHECK(tanf(-2.4f), 0.91601411f);
    CHECK(tanf(1e+03f), 1.4703242f);
    CHECK(asinf(0.2f), 0.201357924f);
    CHECK(asinf(-0.6f), -0.64350114f);
    CHECK(asinf(0.999f), 1.5260715f);
    CHECK(acosf(-0.9f), 2.6905658f);
    CHECK(acosf(0.1f), 1.4706289f);
    CHECK(acosf(0.7f), 0.79539885f);
    CHECK(atanf(0.4f), 0.3805064f);
    CHECK(atanf(-1.2f), -0.87605807f);
    CHECK(atanf(3e+01f), 1.5374753f);
    CHECK(sinhf(0.01f), 0.0100001664f);
    CHECK(sinhf(-0.9f), -1.0265167f);
    CHECK(sinhf(5.0f), 74.20321f);
    CHECK(sinhf(89.0f), 2.2448064e+38f);
    CHECK(coshf(0.5f), 1.127626f);
    CHECK(coshf(-2e+01f), 2.425826e+08f);
    CHECK(tanhf(0.3f), 0.291312623f);
    CHECK(tanhf(-2.0f), -0.9640276f);
    CHECK(expf(-8e+01f), 1.8048514e-35f);
    CHECK(expf(-0.1f), 0.9048374f);
    CHECK(expf(1.0f), 2.7182818f);
    CHECK(expf(88.0f), 1.6516363e+38f);
    CHECK(exp2f(0.3f), 1.2311444f);
    CHECK(exp2f(-100.7f), 4.856019e-31f);
    CHECK(logf(1e-40f), -92.10341f);
    CHECK(logf(0.99f), -0.0100503262f);
    CHECK(logf(2.0f), 0.6931472f);
    CHECK(logf(1e+30f), 69.07755f);
    CHECK(log2f(0.7f), -0.5145732f);
    CHECK(log2f(1.3f), 0.37851157f);
    CHECK(log2f(1e+03f), 9.965784f);
    CHECK(log10f(1.01f), 0.00432137f);
    CHECK(log10f(2.0f), 0.30103f);
    CHECK(log10f(1e-20f), -2e+01f);
    CHECK(sqrtf(1e-40f), 9.999973e-21f);
    CHECK(sqrtf(3.0f), 1.7320508f);
    CHECK(sqrtf(1e+30f), 1e+15f);
    CHECK(cbrtf(2.0f), 1.25992105f);
    CHECK(cbrtf(-1e+20f), -4641589.0f);
    CHECK(powf(1.4f, 2.5e+02f), 3.4041373e+36f);
    CHECK(powf(0.999f, -3e+03f), 20.1149303f);
    CHECK(powf(7.0f, 0.3f), 1.79279f);
    CHECK(powf(-1.1f, 31.0f), -19.194355f);
    CHECK(atan2f(1.0f, -3.0f), 2.819842f);
    CHECK(atan2f(-5.0f, -4.0f), -2.2455373f);
    CHECK(atan2f(2.0f, 0.1f), 1.5208379f);
    CHECK(hypotf(1e+30f, 2e+30f), 2.236068e+30f);
    CHECK(hypotf(1e-30f, 3e-30f), 3.1622777e-30f);
    CHECK(hypotf(1.0f, 2.0f), 2.236068f);
    CHECK(fmodf(1e+30f, 7.1f), 5.4219985f);
    printf("%d wrong\n", wrong);
    return 0;
}
