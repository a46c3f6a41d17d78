/* Labels are file-wide: text jumps between statements, and keeps tables and routines where C never goes. */
#include <stdio.h>

#pragma #define STEP 3
#pragma greeting: db 'hi',0

static int seen;

static void never_called(void) {
    asm("double_it: glo ra\n shl\n plo ra\n rtn");
}

int square(int n) {
    int result = 0;
    asm(" gosub s_lget16\n dw 0\n load rf,squares\n addr16 rf,ra\n ldn rf\n plo ra\n gosub s_lset16\n dw -2");
    return result;
    asm("squares: db 0,1,4");
    asm("         db 9,16,25");
}

int skip(int n) {
    asm(" gosub s_lget16\n dw 0\n glo ra\n lbz over");
    seen += 100;
    asm("over: load rf,Cseen\n ldn rf\n adi STEP\n str rf");
    return seen;
}

#pragma #undef STEP
#pragma #define STEP 21

int chosen(int n) {
    if (n)
        asm(" load ra,STEP\n call double_it");
    else
        asm(" load ra,7");
}

static char *text(void) { asm(" load ra,greeting"); }

int main(void) {
    int first = skip(0);
    printf("%d %d %d %d %d %s\n", square(4), first, skip(1), chosen(1), chosen(0), text());
    return 0;
}
