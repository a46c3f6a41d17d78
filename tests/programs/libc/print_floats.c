/* %e, %f and %g give the exact decimal value, rounded to nearest with ties to even. */
#include <math.h>
#include <stdio.h>

#include "seeded.h"

int main(void) {
    static const float values[] = {0.0f,      -0.0f,   0.5f,     1.5f,      2.5f,   0.125f, 9.9999f,
                                   999999.5f, 0.0001f, 0.00001f, 100000.0f, 1e-45f, 0.06f};
    static const char* const formats[] = {"%.0f", "%.9f", "%e",   "%.0e",     "%.12E",
                                          "%g",   "%.1g", "%.9G", "%+015.3e", "%-14g|"};
    char text[64];

    for (unsigned i = 0; i < sizeof values / sizeof *values; i++) {
        float x = values[i];
        printf("%f %.0f %.1f %.2f %#.0f %e %.0e %g %.0g\n", x, x, x, x, x, x, x, x, x);
    }
    printf("%f %.50f\n", 3.40282347e38f, 1e-45f);
    printf("[%8.2f] [%-8.2f] [%08.2f] [% .1f] [%#g] [%#.3g]\n", -1.25f, 1.25f, -1.25f, 2.0f, 1.5f, 100.0f);
    printf("[%f] [%06E] [%+g] [%-5f]\n", INFINITY, -INFINITY, INFINITY, fabsf(NAN));
    for (int i = 0; i < 80; i++) {
        float x = float_with_bits(next_random() & 0xFEFFFFFFUL);
        hash += sprintf(text, formats[i % 10], x);
        hash_text(text);
    }
    printf("%04x\n", hash);
    return 0;
}
