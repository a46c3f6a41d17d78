// Integers of any size, worked on in memory so that one small routine serves long and long long.
#include "system.h"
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

// Goes on with a long division, by at most 128, through the `size` bytes below `top`. Returns the new `rest`.
static inline unsigned char divide(unsigned char* top, unsigned char size, unsigned char rest, unsigned char divisor) {
    for (; size; size--) {
        unsigned both = rest << 8 | *--top;
        for (unsigned char left = 8; left; left--) {
            both <<= 1;
            if (both >> 8 >= divisor) both = (unsigned char)((both >> 8) - divisor) << 8 | (unsigned char)(both + 1);
        }
        *top = both;
        rest = both >> 8;
    }
    return rest;
}

char* __wide_text(char* end, void* value, unsigned char size, unsigned char base, char ten) {
    const bool is_in_pairs = __setting_for_speed && base == 10;
    const unsigned char divisor = is_in_pairs ? 100 : base;
    unsigned char* top = (unsigned char*)value + size;
    while (size > 1 && !top[-1]) top--, size--;
    do {
        unsigned char digit = 0;
        if (top[-1] < divisor) digit = *--top, size--;
        digit = divide(top, size, digit, divisor);
        if (is_in_pairs) {
            unsigned char tens = 0;
            for (; digit >= 10; digit -= 10) tens++;
            *--end = '0' + digit;
            if (!size && !tens) break;
            digit = tens;
        }
        *--end = digit + (base == 10 || digit < 10 ? '0' : ten - 10);
    } while (size);
    return end;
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
