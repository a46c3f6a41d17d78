// The handler's frame must not lie over a variable that it has a pointer to.
#include <hardware.h>
#include <stdio.h>
#pragma output SIM_INTERRUPT_CYCLES = 1

static volatile unsigned char *volatile counter;

void tick(void) __interrupt {
    volatile unsigned char scratch[8];
    for (int i = 0; i < 8; i++) scratch[i] = 200;
    if (counter && *counter < 5) *counter += scratch[3] - 199;
}

__attribute__((noinline)) static int await(void) {
    volatile unsigned char count = 0;
    __critical { counter = &count; }
    while (count < 5) wait_for_interrupt();
    __critical { counter = NULL; }
    return count;
}

int main(void) {
    enable_interrupts();
    int count = await();
    disable_interrupts();
    printf("%d\n", count);
}
