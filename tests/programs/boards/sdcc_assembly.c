// Naked functions in SDCC's syntax, under each of its conventions.
#include <stdio.h>

unsigned char table[2];

static int triple(int x) __naked __z88dk_fastcall {
    (void)x;
    __asm
        ld e, l  ; it's in HL
        ld d, h
        ld b, #(1 + 1)
    00101$:
        add hl, de
        djnz 00101$
        ret
    __endasm;
}

int subtract(int a, char b) __sdcccall(0) __naked __preserves_regs(b, c) {
    __asm
        ld iy, #0
        add iy, sp
        ld a, 2(iy)
        sub a, 4 (iy)
        ld l, a
        ld h, #0
        jr 101$
        .ascii "a;b#"
        .db #1, 2, ';', 'x, #'
    101$: ret
    __endasm;
}

long join(char high, int low) __smallc __z88dk_callee __naked {
    __asm
        pop bc
        pop hl
        pop de
        ld d, #0
        push bc
        ret
    __endasm;
}

int main(void) {
    __asm
        .globl _table, _puts
        ld l, #<(_table + 1)
        ld h, #>(_table + 1)
        ld (hl), #'k'
    __endasm;
    printf("%d %d %lx %c\n", triple(14), subtract(50, 8), join(0x12, 0x3456), table[1]);
}
