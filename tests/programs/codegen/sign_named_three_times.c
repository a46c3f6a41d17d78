/* The sign of a13 is three bytes of one operand. It steps aside from A, and must last until the third is read. */
int putchar(int);
__attribute__((noinline)) static void hex(unsigned char b) { static const char d[] = "0123456789abcdef"; putchar(d[b >> 4]); putchar(d[b & 15]); }
volatile unsigned zero16;
static void show16(unsigned char tag, unsigned v) { hex(tag); putchar('='); hex(v >> 8); hex(v); putchar('\n'); }
struct S0 { unsigned char m0; short m1; };
struct S1 { long m0[2]; signed char m1; struct S1 *m2; long m3; };
volatile long g0 = 119L;
unsigned long g2[16] = {0x7ffeUL, 6UL, 0x80000001UL, 5UL, 6UL, 0xbed110eeUL, 0xffffUL, 0x80000000UL, 0xd416dc56UL, 0xbec8317cUL, 7UL, 0xf0bcb99eUL, 4UL, 0xde4258c1UL, 0xffffff00UL, 0x8001UL};
struct S0 g4[4] = {{1, 129}, {7, 32767}, {1, 30}, {74, 5}};
struct S1 g5[6] = {{{-322558701L, 5L}, 126, g5 + 3, 13L}, {{2147483646L, 12L}, -105, g5 + 2, 289L}, {{9L, -1L}, 9, g5 + 5, 129L}, {{-2147483647L, 524288L}, -127, g5 + 5, 143L}, {{224L, -1628949848L}, 7, g5 + 5, 1604766353L}, {{-1535404556L, 128L}, -37, (struct S1 *)0, -128L}};
struct S1 *g6 = &g5[4];
struct S1 *g7 = &g5[5];
unsigned long f0(struct S1 *a8, struct S1 *a9, unsigned char a10, unsigned long *a11, unsigned long a12, signed char a13, long a14, struct S1 *a15);

unsigned long f0(struct S1 *a8, struct S1 *a9, unsigned char a10, unsigned long *a11, unsigned long a12, signed char a13, long a14, struct S1 *a15) {
    struct S1 *v16 = &(*g7);
    if (!a8) {
        return *a11;
    }
    a12 += 0x190b0a55UL;
    a14 = f0(a8->m2, &(*v16), a12, g2 + (0 ^ (int)zero16), a8->m1 / 2, a13, 33, a9);
    a14 /= 12;
    return ((a10 + a12) + a13) + a14;
}

int main(void) {
    unsigned long v17 = 207;
    g0 = f0(&(*g7), &(*g7), 128L, g2, v17, 48UL, -127, &(*g6));
    g4[3UL].m0 = f0(&g5[1], &(*g6), 244, g2, 0xd416dc56UL, 224L, v17, &(*g7));
    show16(0x6, g4[3].m0);
    return 0;
}
