#include <stdint.h>
#include <stdio.h>

typedef struct {
    unsigned low : 3, high : 7;
    int16_t weight;
} Cell;
enum Mode { OFF, ON };

Cell cell = {1, 2, 3}, spare = {5, 99, -7};
char name[8] = "old";
float scale = 1.5f;
int limit = 3;
uint8_t bytes[4] = {0x34, 0x12, 0xff, 0xff};

static int sum_to(int n) {
    if (n == 0) return 0;
    int below = sum_to(n - 1);
    return below + n;
}

int main(void) {
    typedef long Wide;
    Wide total = 0;
    int step = 1;
    int twice = step + step;
    for (int i = 0; i < limit; i++) {
        total += step;
    }
    total += sum_to(3);
    printf("%ld %d %s %d %d %d %d\n", total, twice, name, cell.low, cell.high, cell.weight, (int)(scale * 10));
    return bytes[0] + spare.low == 0;
}
