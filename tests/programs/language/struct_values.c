/* Structs as arguments, results and operands. */
#include <stdarg.h>
#include "check.h"

struct pair { char c; long l[2]; };

static struct pair swapped(struct pair p) { return (struct pair){p.c + 1, {p.l[1], p.l[0]}}; }
static long spoil(struct pair a, struct pair b) { a.l[0] = 0; return b.l[0]; }

static long total(struct pair first, ...) {
    va_list rest;
    long sum = first.l[0];
    va_start(rest, first);
    sum += va_arg(rest, struct pair).l[1];
    sum += va_arg(rest, int);
    sum += (long)va_arg(rest, double);
    va_end(rest);
    return sum;
}

int main(void) {
    struct pair a = {1, {10, 20}}, b, c;
    CHECK(swapped(a).l[0] == 20 && swapped(swapped(a)).c == 3 && a.c == 1);
    CHECK(spoil(a, a) == 10 && a.l[0] == 10);
    c = b = a = swapped(a);
    CHECK(c.l[0] == 20 && b.l[1] == 10 && (a.c ? swapped(b) : c).c == 3 && (a.c++, b).c == 2);
    CHECK(total(a, b, (char)3, 4.0f) == 37);
    return DONE();
}
