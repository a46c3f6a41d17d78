/* The type and value of each kind of constant. */
#include "check.h"

int main(void) {
    CHECK(HAS_TYPE(32767, int) && HAS_TYPE(32768, long) && HAS_TYPE(2147483648, long long));
    CHECK(HAS_TYPE(0x8000, unsigned) && HAS_TYPE(0x10000, long) && HAS_TYPE(0x80000000, unsigned long));
    CHECK(HAS_TYPE(65536u, unsigned long) && HAS_TYPE(1LLU, unsigned long long) && HAS_TYPE(-32768, long));
    CHECK(HAS_TYPE(1.f, float) && HAS_TYPE(1e0, double) && HAS_TYPE(.5L, long double));
    CHECK(0b1010 == 10 && 0777 == 511 && 0x1.8p1 == 3.0);
    CHECK(HAS_TYPE('a', int) && '\xff' == 255 && '\0' == 0 && '\101' == 'A' && '\'' == 39);
    CHECK(sizeof "ab" "c" == 4 && "\x41" "1"[1] == '1' && sizeof "\u00e9" == 3);
    CHECK(sizeof L"ab" == 6 && L"\u20ac"[0] == 0x20ac && U'\U0001F600' == 0x1F600 && sizeof(u"\U0001F600") == 6);
    CHECK(__func__[0] == 'm' && sizeof("in " __FUNCTION__) == 8);
    return DONE();
}
