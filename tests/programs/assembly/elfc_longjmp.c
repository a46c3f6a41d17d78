/* longjmp gives back the frames that it leaves on the expression stack. */
#include <setjmp.h>
#include <stdio.h>

static jmp_buf back;

static void leave(int n) {
    char room[40];
    asm(" gosub s_linc16\n dw 0");
    longjmp(back, n);
}

int main(void) {
    static int rounds;
    int value = setjmp(back);
    if (++rounds < 200) leave(rounds);
    printf("%d\n", value);
    return 0;
}
