// Small variables may come to lie inside instructions, whole or in halves, and must behave as any others.
#include <stdio.h>

static unsigned word = 0x1234;
static unsigned char byte = 7, zeroed;
static long wide = 0x01020304;
static char text[] = "abcdef";
static char *cursor = text + 1;
static unsigned pointedAt = 5;
static unsigned *pointer = &pointedAt;
static union {
    unsigned whole;
    unsigned char halves[2];
} both = {0x0102};
static volatile int rounds = 3;

__attribute__((noinline)) static void show(void) {
    printf("%x %u %u %lx %c %u %x\n", word, byte, zeroed, wide, *cursor, pointedAt, both.whole);
}

__attribute__((noinline)) static void change(unsigned *other) {
    word += byte, byte *= 3, zeroed++, wide += 0xFFFE, cursor++;
    ++*pointer, *other += 2;
    both.halves[1] += both.halves[0];
}

__attribute__((noinline)) static unsigned sum(unsigned depth, unsigned char a, unsigned b, unsigned c, unsigned d) {
    unsigned total = 0;
    for (unsigned char i = 0; depth && i < 3; i++) total += sum(depth - 1, a + i, c, d, b + i) + a * b - c + (d ^ i);
    return total + a;
}

int main(void) {
    show();
    for (int i = 0; i < rounds; i++) change(i & 1 ? &word : &pointedAt), show();
    printf("%u\n", sum(rounds, 1, 2, 3, 4));
}
