/* Assembly text: ElfC's frame, names shared with C, and Asm/02's syntax. */
#include <stdio.h>

#pragma #define STEP 3
#pragma .op "clear","N","F8 00 A$1 B$1"
#pragma .op "clear","NR","F8 00 A$1 B$1 A$2 B$2"
#pragma table: db 'a;b', "c", 1+2*3, %101, $1f, 0ah, high 1234h, (2|1&1)
#pragma        dw 300, -2
#pragma        dd 12345678h

struct pair {
    char low;
    int high;
};

static int seen = 5;
char zeroed[300];

static int twice(int n) { return n + n; }

static char *tableStart(void) { asm(" load ra,table"); }
static int tableSize(void) { asm(" clear ra,rc\n ldi size ; it is defined later\n plo ra\nsize: equ STEP*6"); }

static int frame(char c, struct pair p, int n) {
    struct pair q;
    char odd[3];
    int result;
    q.high = 20;
    odd[2] = 7;
    asm(" gosub s_lpush16\n dw 4\n gosub s_lpush16\n dw 6\n gosub s_add16");
    asm(" gosub s_lpush16\n dw -4\n gosub s_add16");
    asm(" gosub s_lpush8\n dw -8\n db 0\n gosub s_add16");
    asm(" gosub s_dpop16\n gosub s_lset16\n dw -12");
    return result + c + q.high * odd[2] + p.high * n;
}

static int callsC(int n) {
    asm(" gosub s_lpush16\n dw 0\n call Ctwice\n inc r7\n inc r7");
    asm(" load rf,Czeroed+299\n glo ra\n str rf\n ldi Cseen.1\n phi rf\n ldi low Cseen\n plo rf");
    asm(" ldn rf\n adi STEP\n str rf");
    return zeroed[299] + seen + n;
}

static int skips(int n) {
    asm(" gosub s_lget16\n dw 0\n glo ra\n bz over");
    seen += 100;
    asm("over:");
    return seen + n;
}

/* Its branch cannot reach, and is made long. */
static int farBranch(void) {
    asm(" clear ra\n br far\n ds 300\nfar:\n#if STEP > 2\n inc ra\n#else\n dec ra\n#endif");
}

int main(void) {
    struct pair p = {1, 1000};
    int first = skips(0);
    for (int i = 0; i < tableSize(); i++) printf("%x ", tableStart()[i]);
    printf("%d %d", frame(2, p, 3), callsC(4));
    printf(" %d %d %d\n", first, skips(1), farBranch());
    return 0;
}
