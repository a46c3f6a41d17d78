/* 32-bit shifts, sums and products: XTEA encryption and an FNV-1a hash. */
#include "bench.h"

#define DELTA 0x9e3779b9UL

static uint32_t key[4], blocks[24][2];

static uint32_t mix(uint32_t v) { return (v << 4 ^ v >> 5) + v; }

static void encrypt(uint32_t block[2]) {
    uint32_t left = block[0], right = block[1], sum = 0;
    int round;
    for (round = 0; round < 32; round++) {
        left += mix(right) ^ (sum + key[sum & 3]);
        sum += DELTA;
        right += mix(left) ^ (sum + key[sum >> 11 & 3]);
    }
    block[0] = left;
    block[1] = right;
}

static uint32_t hash_word(uint32_t hash, uint32_t word) {
    int i;
    for (i = 0; i < 4; i++, word >>= 8) hash = (hash ^ (word & 255)) * 16777619UL;
    return hash;
}

int main(void) {
    uint32_t hash = 2166136261UL;
    int round, i;
    start_random();
    for (i = 0; i < 4; i++) key[i] = next_random() * 65537UL;
    for (round = 0; round < 2; round++)
        for (i = 0; i < 24; i++) {
            blocks[i][0] ^= hash;
            encrypt(blocks[i]);
            hash = hash_word(hash_word(hash, blocks[i][0]), blocks[i][1]);
        }
    report("hash", hash);
    return 0;
}
