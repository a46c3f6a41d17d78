/* A seeded generator and a hash, which give the same numbers whatever the width of int. */
#include <stdint.h>
#include <string.h>

static uint32_t seed = 0x1802C05AUL;
static uint16_t hash;

static uint32_t next_random(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    return seed ^= seed << 5;
}

static unsigned random_below(unsigned limit) { return (uint16_t)next_random() % limit; }

static void hash_text(const char* text) {
    while (*text) hash = hash * 31u + (unsigned char)*text++;
}

static float float_with_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static unsigned long bits_in(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
