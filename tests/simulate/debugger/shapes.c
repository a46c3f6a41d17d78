#include <stdio.h>
#include <stdlib.h>
enum { SIDES = 4 };
struct point { int x, y; };
struct shape {
    char name[8];
    struct point corner[2];
    unsigned filled : 1;
    int tilt : 4;
    struct shape *next;
};
struct shape box = {"box", {{1, 2}, {4, 6}}, 1, -3, &box};
static long total = 100000;
int counts[20];
float scale = 1.5f;

static int area(const struct shape *s) {
    int width = s->corner[1].x - s->corner[0].x;
    int height = s->corner[1].y - s->corner[0].y;
    return width * height;
}

static int factorial(int n) {
    int below = 1;
    if (n > 1)
        below = factorial(n - 1);
    return n * below;
}

static int sum(int n) { return n ? n + sum(n - 1) : 0; }

int main(int argc, char **argv) {
    int size = area(&box);
    for (int i = 0; i < 3; i++) {
        int size = i * 300;
        counts[i] = size;
        total += size;
    }
    size += factorial(SIDES);
    size += sum(3);
    printf("%d %d\n", size, (int)(scale * 2));
    if (argc > 1) {
        BRKPT
        size = getchar();
    }
    if (argc > 2)
        *(volatile char *)0xfe00 = 0;
    return size;
}
