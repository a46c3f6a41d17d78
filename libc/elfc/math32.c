// ElfC's 32-bit arithmetic, which inlines to operations on long. Sums and products wrap.
#include <math32.h>

typedef unsigned long Unsigned;

Unsigned addu32(Unsigned a, Unsigned b) { return a + b; }
Unsigned subu32(Unsigned a, Unsigned b) { return a - b; }
Unsigned mulu32(Unsigned a, Unsigned b) { return a * b; }
Unsigned mulu32x16(Unsigned a, unsigned b) { return a * b; }
int cmpu32(Unsigned a, Unsigned b) { return a < b ? -1 : a != b; }
Unsigned shlu32(Unsigned a, int count) { return count <= 0 ? a : count < 32 ? a << count : 0; }
Unsigned shru32(Unsigned a, int count) { return count <= 0 ? a : count < 32 ? a >> count : 0; }
Unsigned make_u32(unsigned high, unsigned low) { return (Unsigned)high << 16 | low; }
Unsigned u32_from_uint(unsigned n) { return n; }
Unsigned u32_from_i32(long n) { return n; }
unsigned uint_from_u32(Unsigned n) { return n; }

Unsigned divu32(Unsigned a, Unsigned b, Unsigned* remainder) {
    Unsigned quotient = b ? a / b : (Unsigned)-1;
    if (remainder) *remainder = b ? a % b : a;
    return quotient;
}

long addi32(long a, long b) { return (Unsigned)a + b; }
long subi32(long a, long b) { return (Unsigned)a - b; }
long muli32(long a, long b) { return (Unsigned)a * b; }
long muli32x16(long a, int b) { return (Unsigned)a * b; }
long negi32(long a) { return -(Unsigned)a; }
long absi32(long a) { return a < 0 ? -(Unsigned)a : a; }
int cmpi32(long a, long b) { return a < b ? -1 : a != b; }
long shli32(long a, int count) { return shlu32(a, count); }
long shri32(long a, int count) { return shru32(a, count); }
long asri32(long a, int count) { return count <= 0 ? a : a >> (count < 32 ? count : 31); }
long make_i32(unsigned high, unsigned low) { return make_u32(high, low); }
long i32_from_int(int n) { return n; }
long i32_from_u32(Unsigned n) { return n; }
int int_from_i32(long n) { return n; }

long divi32(long a, long b, long* remainder) {
    Unsigned rest, quotient = divu32(absi32(a), absi32(b), &rest);
    if (remainder) *remainder = a < 0 ? -rest : rest;
    return (a ^ b) < 0 ? -quotient : quotient;
}

// The names of ElfC 3.5.7.
long add32(long a, long b) { return addi32(a, b); }
long sub32(long a, long b) { return subi32(a, b); }
long mul32(long a, long b) { return muli32(a, b); }
long neg32(long a) { return negi32(a); }
long abs32(long a) { return absi32(a); }
int cmp32(long a, long b) { return cmpi32(a, b); }
long shl32(long a) { return (Unsigned)a << 1; }
long shr32(long a) { return (Unsigned)a >> 1; }
long to_int32(int n) { return n; }

long div32(long a, long b, long* remainder) {
    long quotient = divi32(a, b, remainder);
    return b ? quotient : 0;
}
