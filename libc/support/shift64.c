// 64-bit shifts by a variable count.
#include "wide.h"

__u64 __shl64(__u64 value, unsigned char count) {
    for (; count >= 8; count -= 8) value <<= 8;
    for (; count; count--) value <<= 1;
    return value;
}

__u64 __lshr64(__u64 value, unsigned char count) {
    for (; count >= 8; count -= 8) value >>= 8;
    for (; count; count--) value >>= 1;
    return value;
}

long long __ashr64(long long value, unsigned char count) {
    for (; count >= 8; count -= 8) value >>= 8;
    for (; count; count--) value >>= 1;
    return value;
}
