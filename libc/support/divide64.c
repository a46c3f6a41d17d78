// 64-bit division.
#include <stdbool.h>

#include "wide.h"

static __u64 divide(__u64 dividend, __u64 divisor, bool wants_remainder) {
    if (!(unsigned long)((dividend | divisor) >> 32)) {
        unsigned long a = dividend, b = divisor;
        return wants_remainder ? a % b : a / b;
    }
    // The quotient enters the dividend from the right as its own bits leave for the remainder.
    __u64 remainder = 0;
    unsigned char steps = 64;
    for (; steps && !(unsigned char)(dividend >> 56); steps -= 8) dividend <<= 8;
    for (; steps; steps--) {
        remainder += remainder;
        if ((long long)dividend < 0) remainder |= 1;
        dividend += dividend;
        if (remainder >= divisor) {
            remainder -= divisor;
            dividend |= 1;
        }
    }
    return wants_remainder ? remainder : dividend;
}

static __u64 negated_if(bool negative, __u64 value) { return negative ? -value : value; }
static __u64 magnitude(long long value) { return negated_if(value < 0, value); }

__u64 __udiv64(__u64 a, __u64 b) { return divide(a, b, false); }
__u64 __urem64(__u64 a, __u64 b) { return divide(a, b, true); }

long long __sdiv64(long long a, long long b) {
    return negated_if((a ^ b) < 0, divide(magnitude(a), magnitude(b), false));
}

long long __srem64(long long a, long long b) { return negated_if(a < 0, divide(magnitude(a), magnitude(b), true)); }
