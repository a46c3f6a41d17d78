/* Text finds arguments and variables where ElfC puts them, also when its function recurs. */
#include <stdio.h>

struct point { int x, y; };

int place(int n, struct point q, char c) {
    struct point r; /* after a pad: -6 */
    char flag;      /* -8 */
    int sum;        /* -10 */
    r.x = n;
    r.y = 100;
    flag = c;
    asm(" gosub s_lpush16\n dw 4\n gosub s_lpush16\n dw -4\n gosub s_add16");
    asm(" gosub s_lpush8\n dw -8\n db 0\n gosub s_add16\n gosub s_dpop16\n gosub s_lset16\n dw -10");
    asm(" gosub s_linc16\n dw 0");
    return sum + n + r.x;
}

int lowest_local(void) {
    int first = 11, last = 22;
    asm(" inc r7\n lda r7\n plo ra\n ldn r7\n phi ra\n dec r7\n dec r7\n gosub s_lset16\n dw -2");
    return first + last;
}

int triangle(int n) {
    int below = n ? triangle(n - 1) : 0;
    asm(" gosub s_lpush16\n dw 0\n gosub s_lpush16\n dw -2\n gosub s_add16\n gosub s_dpop16");
}

long widen(long value, int more) {
    asm(" gosub s_linc16\n dw 2");
    return value + more;
}

struct point mirror(struct point p) {
    asm(" gosub s_lget16\n dw 0\n copy ra,rc\n gosub s_lget16\n dw 2\n gosub s_lset16\n dw 0");
    asm(" copy rc,ra\n gosub s_lset16\n dw 2");
    return p;
}

int third(int count, ...) {
    asm(" gosub s_lget16\n dw 6");
}

int main(void) {
    struct point p = {3, 4};
    int (*pointer)(int) = triangle;
    printf("%d %d %d %d\n", place(1, p, 20), lowest_local(), triangle(10), pointer(4));
    p = mirror(p);
    printf("%ld %d %d %d\n", widen(5, 2), p.x, p.y, third(3, 10, 20, 30));
    return 0;
}
