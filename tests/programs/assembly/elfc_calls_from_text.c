/* Text calls C functions, static and library ones too, with ElfC's convention, and may leave by Elfexit. */
#include <stdio.h>

static int difference(int a, char b) { return a - b; }
long sum32(long a, long b) { return a + b; }
int apply(int (*function)(int), int n) { return function(n); }
static int cube(int n) { return n * n * n; }
static const char format[] = "%d and %s\n";
static const char word[] = "more";

int depth(int n);
int again(int n) { return n ? depth(n - 1) + n : 0; }
int depth(int n) {
    asm(" gosub s_lpush16\n dw 0\n call Cagain\n gosub s_esmove\n dw 2");
}

int main(void) {
    int a;
    long b;
    asm(" gosub s_epush16\n dw $0105\n gosub s_epush16\n dw 50\n call Cdifference\n gosub s_esmove\n dw 4");
    asm(" gosub s_lset16\n dw -2");
    asm(" gosub s_epush16\n dw 1\n gosub s_epush16\n dw $ffff\n gosub s_epush16\n dw 0\n gosub s_epush16\n dw 2");
    asm(" call Csum32\n gosub s_esmove\n dw 8\n gosub s_dpush16\n gosub s_derefm\n dw 4");
    asm(" gosub s_dpop16\n gosub s_lset16\n dw -6\n gosub s_dpop16\n gosub s_lset16\n dw -4");
    printf("%d %ld %d %d\n", a, b, difference(9, 2), depth(6));
    asm(" gosub s_epush16\n dw Cword");
    asm(" gosub s_epush16\n dw 3\n gosub s_epush16\n dw Ccube\n call Capply\n gosub s_esmove\n dw 4\n gosub s_dpush16");
    asm(" gosub s_epush16\n dw Cformat\n call Cprintf\n gosub s_esmove\n dw 6");
    asm(" load ra,5\n clc\n lbr Elfexit");
    return 0;
}
