// A ROM for a Z80 board with a timer on its interrupt line. The handler counts, and main prints the seconds.
//     elfc --target=barez80 --run examples/boards/clock_z80.c
#include <hardware.h>
#include <stdio.h>

#pragma output CRT_ROM_SIZE = 0x2000
#pragma output SIM_INTERRUPT_CYCLES = 80000  // 50 times a second at 4 MHz

__sfr __at(0x00) LEDS;
__sfr __at(0x10) TIMER_ACKNOWLEDGE;

static unsigned seconds;

void tick(void) __interrupt {
    static unsigned char ticks;
    TIMER_ACKNOWLEDGE = 0;
    if (++ticks < 50) return;
    ticks = 0;
    LEDS = ++seconds;
}

// Its two bytes must be read together.
static unsigned now(void) __critical { return seconds; }

int main(void) {
    enable_interrupts();
    for (unsigned shown = 1; shown <= 3; shown++) {
        while (now() < shown) wait_for_interrupt();
        printf("%u s\n", shown);
    }
    disable_interrupts();
}
