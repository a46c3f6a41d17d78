/* Arithmetic on addresses that have become integers may lead from one object to another. */
#include <stdio.h>

int e = 1, padding[300] = {1}, f[4], g[4], h[4], far_away[200];
unsigned start_of_h = (unsigned)h;
unsigned distances[2];
volatile int which = 1;

static unsigned number(void *pointer) { return (unsigned)pointer; }

static int through_local(void) {
    int own[4] = {0};
    distances[1] = (unsigned)&far_away[150] - (unsigned)own;
    return *(int *)((unsigned)own + distances[which]);
}

int main(void) {
    *(int *)((unsigned)f + ((unsigned)&e - (unsigned)f)) += 4;
    printf("%d\n", e);
    for (int i = 0; i < 3; i++) {
        distances[1] = number(&far_away[150]) - number(g);
        *(int *)(number(g) + distances[which]) += 7;
    }
    printf("%d %d\n", far_away[150], through_local());
    distances[1] = (unsigned)&padding[299] - start_of_h;
    *(int *)(start_of_h + distances[which]) = 9;
    printf("%d %d\n", padding[299], f[which] + g[which] + h[which]);
    return 0;
}
