// Some variables get their values from code, which must run before the first interrupt.
#include <stdio.h>
#pragma output SIM_INTERRUPT_CYCLES = 1
#pragma output CRT_ENABLE_EIDI = 2

static volatile char small = 5, faults;
__at(0x8000) volatile char fixed = 6;

void tick(void) __interrupt {
    for (char i = 0; i < small - 3; i++) faults |= small != 5;
    faults |= small + fixed != 11;
}

int main(void) { putchar('0' + faults); }
