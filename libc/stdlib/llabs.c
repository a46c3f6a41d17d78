// Absolute values, and quotients with remainders, in 64 bits.
#include <inttypes.h>

long long llabs(long long n) { return n < 0 ? -n : n; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
intmax_t imaxabs(intmax_t n) { return llabs(n); }
imaxdiv_t imaxdiv(intmax_t a, intmax_t b) { return lldiv(a, b); }
