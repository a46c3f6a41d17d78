/* What ElfC accepts and ISO C does not. */
#include "check.h"

struct point { int x; const int id; };
const int later;
const struct point origin = {1, 2};

static int apply(int (*f)(), int n) { return f(n); }
static int next(int n) { return n + 1; }

int main() {
    struct point p, double;
    int plain = 1, *changer;
    const int *view = &plain;
    register const int r = 4;
    later = 3;
    p.id = 8;
    double.x = 6;
    origin.x = 5;
    changer = view;
    *changer = 2;
    CHECK(later == 3 && p.id == 8 && double.x == 6 && origin.x == 5 && plain == 2);
    CHECK(apply(next, r) == 5 && undeclared(2) == 4);
    return DONE();
}

int undeclared(int n) { return n * 2; }
