/* Each operand runs once or not at all, and a compound assignment reads its target after any call on its right. */
#include "check.h"

static int calls, shared, cells[3];
static int count(int value) { calls++; return value; }
static int bump(void) { shared += 10; return 1; }

int main(void) {
    cells[count(1)] += 5;
    cells[count(1)]++;
    CHECK(calls == 2 && cells[1] == 6);
    shared += bump();
    CHECK(shared == 11);
    CHECK((count(0) && count(1)) == 0 && (count(7) || count(1)) == 1 && calls == 4);
    CHECK((count(3) ?: 9) == 3 && (count(0) ?: 9) == 9 && sizeof count(1) == 2 && calls == 6);
    count(1) ? (void)count(0) : (void)bump();
    CHECK(calls == 8 && shared == 11 && (count(0), count(2)) == 2);
    return DONE();
}
