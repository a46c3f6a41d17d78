#include <stdio.h>

int answer(void) __naked {
    __asm
        ldi 42
        plo ra
        ldi 0
        phi ra
        sep r5
    __endasm;
}

int main(void) { printf("%d\n", answer()); }
