/* Promotions and conversions with a 16-bit int. */
#include "check.h"

signed char minus_one = -1;
unsigned char top = 255;
unsigned short word = 65535;
long big = 0x12345678;
float real = -2.75f;

int main(void) {
    _Bool flag = big & 0x10000000;
    CHECK(HAS_TYPE(+top, int) && HAS_TYPE(+word, unsigned) && HAS_TYPE(word + big, long));
    CHECK(HAS_TYPE(top << big, int) && HAS_TYPE(big + 1ul, unsigned long) && HAS_TYPE(big + real, float));
    CHECK(minus_one < top && !(minus_one < 1u) && minus_one < 1L && (unsigned long)minus_one == 0xFFFFFFFF);
    CHECK(word + 1 == 0 && word + 1L == 65536 && top + 1 == 256 && ~top == -256);
    CHECK((char)big == 0x78 && (int)big == 0x5678 && (long long)big * 16 == 0x123456780);
    CHECK((int)real == -2 && (signed char)real == -2 && (unsigned)-real == 2 && (float)minus_one == -1);
    CHECK((float)word == 65535.0 && (_Bool)(real / 8) == 1 && !(real * 0));
    CHECK(flag == 1 && ++flag == 1 && --flag == 0 && --flag == 1);
    CHECK((top += 2) == 1 && (minus_one /= 2u) == -1 && (big *= 0.0) == 0);
    CHECK(minus_one >> 1 == -1 && -7 / (top + 1) == -3 && -7 % (top + 1) == -1);
    return DONE();
}
