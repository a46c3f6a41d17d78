// With an interrupt after every instruction, both sides run the same functions, helpers and argument area.
#include <hardware.h>
#include <stdio.h>
#pragma output SIM_INTERRUPT_CYCLES = 1

static volatile unsigned ticks, faults;
static volatile int seed = 7;

__attribute__((noinline)) static long mix(long a, long b, long c, long d) {
    long parts[3] = {a * b, c / 3, d};
    long sum = 0;
    for (int i = 0; i < seed - 4; i++) sum += parts[i] ^ (a + c);
    return sum + b + d;
}

static long (*volatile mixer)(long, long, long, long) = mix;

static int depth(int n) { return n ? depth(n - 1) * 3 + n : 1; }

void tick(void) __interrupt {
    if (mixer(seed, 1000, 70000, 5) != 223712 || depth(seed - 5) != 14) faults++;
    ticks++;
}

int main(void) {
    enable_interrupts();
    long total = mixer(seed + 1, -3, 123456, 9);
    int nested = depth(seed - 4);
    disable_interrupts();
    printf("%ld %d %u %d\n", total, nested, faults, ticks > 100);
}
