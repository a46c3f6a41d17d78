// A ROM for an 1802 board with a timer on its interrupt line. The handler blinks Q, unless the button on EF4 is down.
//     elfc --target=bare1802 --run examples/boards/blink_1802.c
#include <hardware.h>
#include <stdio.h>

#pragma output CRT_ROM_SIZE = 0x2000
#pragma output SIM_INTERRUPT_CYCLES = 10000  // 50 times a second at 4 MHz

__sfr __at(4) LEDS;

static volatile unsigned char blinks;

void tick(void) __interrupt {
    static unsigned char ticks;
    if (ef4() || ++ticks < 25) return;
    ticks = 0;
    set_q(!get_q());
    LEDS = ++blinks;
}

int main(void) {
    enable_interrupts();
    for (unsigned char shown = 1; shown <= 3; shown++) {
        while (blinks < shown) wait_for_interrupt();
        printf("Q is %s\n", get_q() ? "on" : "off");
    }
    disable_interrupts();
}
