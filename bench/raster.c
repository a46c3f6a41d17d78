/* Signed 16-bit geometry: lines, circles and rotated points in a bitmap. */
#include "bench.h"

static uint8_t bitmap[64 * 16];
static const int8_t sines[16] = {0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24};

static void plot(int x, int y) {
    if (x >= 0 && x < 128 && y >= 0 && y < 64) bitmap[y * 16 + x / 8] ^= 0x80 >> (x & 7);
}

static int magnitude(int n) { return n < 0 ? -n : n; }

static void line(int x0, int y0, int x1, int y1) {
    int dx = magnitude(x1 - x0), dy = -magnitude(y1 - y0), error = dx + dy;
    int step_x = x0 < x1 ? 1 : -1, step_y = y0 < y1 ? 1 : -1;
    while (plot(x0, y0), x0 != x1 || y0 != y1) {
        int twice = 2 * error;
        if (twice >= dy) {
            error += dy;
            x0 += step_x;
        }
        if (twice <= dx) {
            error += dx;
            y0 += step_y;
        }
    }
}

static void circle(int cx, int cy, int radius) {
    int x = -radius, y = 0, error = 2 - 2 * radius;
    do {
        int before = error;
        plot(cx - x, cy + y);
        plot(cx - y, cy - x);
        plot(cx + x, cy - y);
        plot(cx + y, cy + x);
        if (before <= y) error += ++y * 2 + 1;
        if (before > x || error > y) error += ++x * 2 + 1;
    } while (x < 0);
}

int main(void) {
    int round, angle, i;
    uint16_t picture = 0;
    start_random();
    for (round = 0; round < 20; round++) {
        int x = (next_random() & 127) - 64, y = (next_random() & 63) - 32;
        for (angle = 0; angle < 16; angle++) {
            int sine = sines[angle], cosine = sines[(angle + 4) % 16];
            line(64, 32, 64 + (x * cosine - y * sine) / 64, 32 + (x * sine + y * cosine) / 64);
        }
        circle(64 + x, 32 + y, 5 + round);
    }
    for (i = 0; i < 64 * 16; i++) picture = picture * 9 + bitmap[i];
    report("picture", picture);
    return 0;
}
