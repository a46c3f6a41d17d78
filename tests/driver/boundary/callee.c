#include <stdarg.h>
#include <string.h>

#include "shapes.h"

int calls;

static int twice(int n) { return 2 * n; }
static int negate(int n) { return -n; }
int (*const table[2])(int) = {twice, negate};

signed char narrow(signed char a, unsigned char b, char c) { return a - b - c; }
int many(int a, int b, char c, int d, long e, int f) { return a + 2 * b + 3 * c + 4 * d + (int)(e >> 16) + f * f; }
long wide(long a, int b) { return a * b + many(0, 0, 0, 0, 0, 1); }
long from_int(int n) { return n * 65537L; }
long long widest(long long a, char b) { return a * b; }
float blend(float a, float b) { return (a + b) / 2; }

struct odd rotate(struct odd value, int by) {
    struct odd result;
    for (int i = 0; i < 3; ++i) result.text[i] = value.text[(i + by) % 3];
    return result;
}

struct big grow(int by, struct big value) {
    value.first += by;
    value.last += by;
    strcat(value.middle, "!");
    return value;
}

long total(int count, ...) {
    va_list list;
    va_start(list, count);
    long sum = va_arg(list, long);
    while (--count) sum += va_arg(list, int);
    return sum;
}

int fold(int (*step)(int, int), int count) {
    int value = 1;
    for (int i = 1; i <= count; ++i, ++calls) value = step(value, i);
    return value;
}

int (*pick(int which))(int) { return table[which]; }
int ping(int n) { return n ? n + pong(n - 1) : 0; }

int nest(int depth) {
    char text[100];
    memset(text, 'a' + depth, sizeof text);
    return visit(depth, text) + text[99];
}
