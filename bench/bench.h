/* What the benchmarks share: input that the compiler cannot foresee, and cheap output.
   They give the same results whatever the width of int, so any compiler can check them. */
#ifndef BENCH_H
#define BENCH_H

#include <stdint.h>
#include <stdio.h>

static volatile uint16_t initial_state = 0x1802;
static uint16_t state;

static inline void start_random(void) { state = initial_state; }

static inline uint16_t next_random(void) {
    state ^= (uint16_t)(state << 7);
    state ^= state >> 9;
    state ^= (uint16_t)(state << 8);
    return state;
}

static inline void report(const char *name, uint32_t value) {
    int8_t shift;
    while (*name) putchar(*name++);
    putchar(' ');
    for (shift = 28; shift >= 0; shift -= 4) putchar("0123456789abcdef"[(value >> shift) & 15]);
    putchar('\n');
}

#endif
