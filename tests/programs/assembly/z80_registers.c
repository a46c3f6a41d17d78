/* A function's first text finds the arguments in SDCC's registers, and its last leaves the result there. */
#include <stdio.h>

static int total;
static int weigh(int a, int b, char c, long d) { return a + b + c + (int)(d >> 16); }

unsigned char add8(unsigned char a, unsigned char b) { asm(" add a,l"); }
int subtract(int a, int b) { asm(" or a\n sbc hl,de\n ex de,hl"); }
long swap_halves(long value) { asm(" ex de,hl"); }

int square(int n) {
    asm(" ld de,squares\n add hl,de\n ld a,(hl)\n ld (_total),a");
    return total;
    asm("squares: db 0,1,4,9");
}

int through_text(void) {
    asm(" ld hl,4000\n push hl\n push hl\n ld a,3\n push af\n inc sp\n ld hl,100\n ld de,20\n call _weigh");
}

int main(void) {
    printf("%d %d %lx %d %d\n", add8(200, 100), subtract(5, 9), swap_halves(0x12345678), square(3), through_text());
    return 0;
}
