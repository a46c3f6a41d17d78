// Sums whose upper bytes only take a carry, and counters that run past a byte, with the carry at every position.
#include <stdint.h>
#include <stdio.h>

#define KEEP __attribute__((noinline))

struct record {
    char tag;
    uint16_t word;
    uint32_t count;
};
static struct record records[2];
static struct record* volatile chosen = &records[1];
static uint32_t total;
static volatile uint16_t zero;

static KEEP void step_static(void) { total++; }
static KEEP uint32_t step_and_use(struct record* r) { return ++r->count; }
static KEEP void step_word(struct record* r) { r->word++; }
static KEEP void add_byte(struct record* r, uint8_t amount) { r->count += amount; }
static KEEP void add_word(uint16_t amount) { total += amount; }
static KEEP void take_word(uint16_t amount) { total -= amount; }
static KEEP uint32_t step_value(uint32_t value) { return value + 1; }
static KEEP uint32_t less_three(uint32_t value) { return value - 3; }

static KEEP uint32_t count_down(uint16_t count) {
    uint32_t hash = 0;
    do hash = hash * 3 + zero + 1;
    while (--count);
    return hash;
}

int main(void) {
    static const uint32_t starts[] = {0, 0xf0, 0xfff0, 0x1fff0, 0xfffff0, 0xfffffff0};
    for (int i = 0; i < 6; i++) {
        struct record* r = chosen;
        uint32_t value = total = r->count = starts[i], mixed = 0;
        r->word = (uint16_t)value;
        for (uint8_t k = 0; k < 200; k++) {
            step_static();
            mixed += step_and_use(r);
            step_word(r);
            add_byte(r, k);
            add_word(k * 300U);
            take_word(k * 290U);
            value = step_value(value);
            mixed ^= less_three(value) + total;
        }
        printf("%lx %lx %x %lx %lx\n", (unsigned long)total, (unsigned long)r->count, r->word, (unsigned long)value,
               (unsigned long)mixed);
    }
    static const uint16_t counts[] = {1, 2, 255, 256, 257, 511, 512, 513, 0};
    for (int i = 0; i < 9; i++) printf("%lx\n", (unsigned long)count_down(counts[i]));
    return 0;
}
