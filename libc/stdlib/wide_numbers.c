// Integers of any size, worked on in memory so that one small routine serves long and long long.
#include "text.h"

unsigned char* __double_digits(unsigned char* first, unsigned char* end, unsigned char carry, unsigned char base) {
    for (unsigned char left = end - first; left; left--) {
        unsigned char digit = *--end;
        digit += digit + carry;
        carry = 0;
        if (digit >= base) {
            digit -= base;
            carry = 1;
        }
        *end = digit;
    }
    if (carry) *--end = carry;
    return end;
}

char* __wide_text(char* end, const void* value, unsigned char size, unsigned char base, char ten) {
    unsigned char* first = (unsigned char*)end;
    const unsigned char* byte = (const unsigned char*)value + size;
    while (size > 1 && !byte[-1]) byte--, size--;
    *--first = 0;
    do {
        unsigned char bits = *--byte;
        for (unsigned char left = 8; left; left--, bits <<= 1) {
            first = __double_digits(first, (unsigned char*)end, bits >> 7, base);
        }
    } while (--size);
    for (char* p = (char*)first; p != end; p++) *p += *p < 10 ? '0' : ten - 10;
    return (char*)first;
}

bool __append_digit(void* value, unsigned char size, unsigned char base, unsigned char digit) {
    for (unsigned char* byte = value; size; size--, byte++) {
        unsigned sum = digit;
        if (*byte) sum += *byte * base;
        *byte = sum;
        digit = sum >> 8;
    }
    return digit;
}

void __negate(void* value, unsigned char size) {
    unsigned char carry = 1;
    for (unsigned char* byte = value; size; size--, byte++) {
        *byte = ~*byte + carry;
        if (*byte) carry = 0;
    }
}
