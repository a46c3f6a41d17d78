// Horner's rule.
#include "real.h"

float __polynomial(float x, const float* coefficients, unsigned char count) {
    float sum = *coefficients++;
    while (--count) sum = sum * x + *coefficients++;
    return sum;
}
