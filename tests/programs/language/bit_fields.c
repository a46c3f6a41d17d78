/* Bit-fields of every width keep their neighbours, their sign and their promoted type. */
#include "check.h"

enum colour { RED, GREEN, BLUE, GREY };
struct mixed {
    unsigned a : 3;
    int b : 9;
    unsigned long c : 20;
    _Bool d : 1;
    enum colour e : 2;
    long long f : 37;
    unsigned : 0;
    unsigned g : 16;
} fixed = {5, -200, 0xABCDE, 7, GREY, -0x123456789, 65535};

int main(void) {
    struct mixed m = {.b = -1, .f = 1};
    CHECK(fixed.a == 5 && fixed.b == -200 && fixed.c == 0xABCDE && fixed.d == 1);
    CHECK(fixed.e == GREY && fixed.f == -0x123456789 && fixed.g + 1 == 0);
    CHECK(m.a == 0 && m.b == -1 && m.c == 0 && m.f == 1 && m.g == 0);
    CHECK(HAS_TYPE(+m.a, int) && HAS_TYPE(+m.g, unsigned) && m.a - 1 < 0);
    CHECK((m.a = fixed.a + 4) == 1 && m.a-- == 1 && m.a-- == 0 && m.a == 7 && m.b == -1);
    CHECK((m.b = fixed.a * 60) == -212 && (m.b += 2) == -210 && m.a == 7 && m.c == 0);
    CHECK(--m.c == 0xFFFFF && m.b == -210 && m.d == 0 && (m.f <<= 36) == -0x1000000000 && m.e == RED);
    return DONE();
}
