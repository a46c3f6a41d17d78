#include <hardware.h>

#pragma output SIM_INTERRUPT_CYCLES = 1

static int ticks;

static int add(int a, int b) {
    int sum = a + b;
    return sum;
}

void tick(void) __interrupt {
    ticks = add(ticks, 1);
}

int main(void) {
    enable_interrupts();
    int first = add(20, 1);
    int second = add(first, first);
    disable_interrupts();
    return second - 42;
}
