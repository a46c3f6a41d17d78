// Each way out of a critical section restores the earlier state, and memory is not cached across one.
#include <hardware.h>
#include <stdio.h>
#pragma output SIM_INTERRUPT_CYCLES = 1
#pragma output CRT_ENABLE_EIDI = 2

static unsigned long ticks;
static volatile unsigned char beat;

void tick(void) __interrupt {
    ticks += 0x01010101;
    beat++;
}

static int are_on(void) {
    unsigned char before = beat;
    return beat != before;
}

static unsigned long read_ticks(void) __critical { return ticks; }

static int nested(void) {
    __critical {
        read_ticks();
        return are_on();
    }
}

int main(void) {
    unsigned long first = read_ticks(), second = read_ticks();
    int inside = nested(), after_return = are_on(), skipped = 0;
    for (int i = 0;; i++) __critical {
        if (i == 0) continue;
        skipped = are_on();
        break;
    }
    int after_break = are_on();
    disable_interrupts();
    read_ticks();
    printf("%d %d %d %d %d %d\n", second > first, inside, after_return, skipped, after_break, are_on());
}
