/* float work: a second-order filter, a least-squares line, and Gaussian elimination. */
#include "bench.h"

#define N 6

struct filter { float b0, b1, b2, a1, a2, z1, z2; };

static struct filter low_pass = {0.0675f, 0.1349f, 0.0675f, -1.143f, 0.4128f, 0, 0};
static float system_of[N][N + 1];

static float step(struct filter *f, float in) {
    float out = f->b0 * in + f->z1;
    f->z1 = f->b1 * in - f->a1 * out + f->z2;
    f->z2 = f->b2 * in - f->a2 * out;
    return out;
}

static float slope_of_filtered_ramp(int count) {
    float sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    int i;
    for (i = 0; i < count; i++) {
        float x = i, y = step(&low_pass, 3 * i + (next_random() & 63));
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    return (count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x);
}

static float solve_for_first(void) {
    int pivot, row, column;
    for (row = 0; row < N; row++)
        for (column = 0; column <= N; column++)
            system_of[row][column] = (next_random() & 255) / 16.0f + (row == column ? 50 : 0);
    for (pivot = 0; pivot < N; pivot++)
        for (row = 0; row < N; row++) {
            float factor = system_of[row][pivot] / system_of[pivot][pivot];
            if (row == pivot) continue;
            for (column = pivot; column <= N; column++) system_of[row][column] -= factor * system_of[pivot][column];
        }
    return system_of[0][N] / system_of[0][0];
}

int main(void) {
    int round;
    start_random();
    report("slope", (int32_t)(slope_of_filtered_ramp(100) * 100000.0f));
    for (round = 0; round < 3; round++) report("first", (int32_t)(solve_for_first() * 100000.0f));
    return 0;
}
