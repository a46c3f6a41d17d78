/* Against a model of the blocks in use: none overlap, the heap grows only when no gap would do, and it ends where the
   last block does. Phases of mixed sizes alternate with long ones of a single size, in which freed blocks wait. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 8, HEADER = 2, SMALLEST = 4 };
extern char* __heap_end;
static char *start, *data[SLOTS];
static unsigned char sizes[SLOTS];
static unsigned seed = 1802, damaged, grown, kept;

static unsigned char random_byte(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    return seed ^= seed << 8;
}

static char* end_of(char* block) { return block - HEADER + ((unsigned*)block)[-1]; }

/* The end of the highest block in use that starts below `limit`. */
static char* end_below(char* limit) {
    char* highest = NULL;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (data[slot] < limit && data[slot] > highest) highest = data[slot];
    }
    return highest ? end_of(highest) : start;
}

static int has_gap(unsigned size) {
    size = size + HEADER < SMALLEST ? SMALLEST : size + HEADER;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (data[slot] && (unsigned)(data[slot] - HEADER - end_below(data[slot])) >= size) return 1;
    }
    return 0;
}

static void check_bytes(unsigned char slot, unsigned char count) {
    while (count--) damaged += data[slot][count] != slot;
}

static void release(unsigned char slot) {
    check_bytes(slot, sizes[slot]);
    free(data[slot]);
    data[slot] = NULL;
    sizes[slot] = 0;
    kept += __heap_end != end_below(__heap_end);
}

static void resize(unsigned char slot, unsigned char size) {
    char* const old_end = __heap_end;
    char* const block = realloc(data[slot], size);
    if (!data[slot] && __heap_end != old_end) grown += has_gap(size);
    data[slot] = block;
    check_bytes(slot, size < sizes[slot] ? size : sizes[slot]);
    memset(block, slot, sizes[slot] = size);
    kept += __heap_end != end_below(__heap_end);
}

int main(void) {
    start = __heap_end;
    for (unsigned phase = 0; phase < 7; phase++) {
        const int is_mixed = phase & 1;
        for (unsigned step = is_mixed ? 150 : 400; step; step--) {
            const unsigned char choice = random_byte(), slot = choice % SLOTS;
            if (!is_mixed || choice & 8) release(slot);
            if (choice & 0x30) resize(slot, is_mixed ? random_byte() % 16 : phase + 1);
        }
    }
    for (int slot = 0; slot < SLOTS; slot++) release(slot);
    printf("%u damaged, %u grown, %u kept, %d left\n", damaged, grown, kept, (int)(__heap_end - start));
    return 0;
}
