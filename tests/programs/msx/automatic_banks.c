// 80 KB of tables with the functions that read them: calls across segments, pointers, recursion, longjmp, interrupts.
#include <hardware.h>
#include <setjmp.h>
#include <stdio.h>
#pragma output SIM_INTERRUPT_CYCLES = 1

static jmp_buf escape;
static volatile int last = 4999;
static volatile unsigned char faults;

__attribute__((noinline)) static int ends(const unsigned char *table) { return table[0] + table[last]; }

#define LEVEL(n, next)                                                       \
    static const unsigned char table##n[5000] = {n, [4999] = 2 * n};         \
    __attribute__((noinline)) static int level##n(int depth) {               \
        if (depth < 0 && n == 3) longjmp(escape, table##n[last]);            \
        int below = depth ? next(depth - 1) : 0;                             \
        return below + ends(table##n);                                       \
    }

static int level16(int depth);
LEVEL(1, level16) LEVEL(2, level1) LEVEL(3, level2) LEVEL(4, level3) LEVEL(5, level4) LEVEL(6, level5)
LEVEL(7, level6) LEVEL(8, level7) LEVEL(9, level8) LEVEL(10, level9) LEVEL(11, level10) LEVEL(12, level11)
LEVEL(13, level12) LEVEL(14, level13) LEVEL(15, level14) LEVEL(16, level15)

static int (*volatile chosen)(int) = level9;

void frame(void) __interrupt { faults |= level5(1) != 27; }

int main(void) {
    int all = level16(31), two = chosen(1);
    disable_interrupts();
    printf("%d %d %d\n", all, two, chosen == level9);
    int code = setjmp(escape);
    if (!code) level7(-1);
    printf("%d %d %d\n", code, level2(0), faults);
}
