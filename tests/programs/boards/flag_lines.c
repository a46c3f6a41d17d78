#include <hardware.h>
#include <stdio.h>

int main(void) {
    for (volatile int level = 0; level < 3; level++) {
        set_q(level);
        printf("%d ", get_q());
    }
    set_q(0);
    printf("%d %d\n", get_q(), ef1() + ef2() + ef3() + ef4());
}
