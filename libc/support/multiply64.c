// 64-bit multiplication, by shifting and adding.
#include "wide.h"

__u64 __mul64(__u64 a, __u64 b) {
    // The loop runs once for each significant bit of b.
    if (a < b) {
        __u64 larger = b;
        b = a;
        a = larger;
    }
    __u64 product = 0;
    for (; b; b >>= 1) {
        if ((unsigned char)b & 1) product += a;
        a += a;
    }
    return product;
}
