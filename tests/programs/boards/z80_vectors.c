// A restart that a setting names, and a table for interrupt mode 2.
#pragma output CRT_ENABLE_RST = 0x04
#pragma output CRT_INTERRUPT_MODE = 2
#pragma output CRT_ORG_VECTOR_TABLE = 0x200
#pragma output SIM_INTERRUPT_CYCLES = 500
#pragma output SIM_INTERRUPT_VECTOR = 6
#include <hardware.h>
#include <stdio.h>

static volatile char source, restarts;

void z80_rst_10h(void) { restarts++; }
void timer(void) __interrupt(2) { source = 't'; }
void serial(void) __critical __interrupt(3) { source = 's'; }
void button(void) __critical __interrupt { restarts += 10; }

int main(void) {
    __asm__("rst 0x10\ncall 0x66");
    enable_interrupts();
    wait_for_interrupt();
    disable_interrupts();
    printf("%c %d\n", source, restarts);
}
