/* Builds a Huffman code, packs a message into bits and unpacks it. */
#include "bench.h"

#define SYMBOLS 32
#define LENGTH 1200

struct node { unsigned weight; int parent, child[2]; };

static struct node nodes[2 * SYMBOLS - 1];
static struct { uint16_t bits; uint8_t length; } codes[SYMBOLS];
static uint8_t message[LENGTH], packed[LENGTH];

static int lightest(int count) {
    int best = -1, i;
    for (i = 0; i < count; i++)
        if (nodes[i].parent < 0 && (best < 0 || nodes[i].weight < nodes[best].weight)) best = i;
    return best;
}

static void assign(int node, uint16_t bits, uint8_t length) {
    if (node < SYMBOLS) {
        codes[node].bits = bits;
        codes[node].length = length;
        return;
    }
    assign(nodes[node].child[0], bits, length + 1);
    assign(nodes[node].child[1], bits | 1u << length, length + 1);
}

static void build(void) {
    int i, side;
    for (i = 0; i < 2 * SYMBOLS - 1; i++) {
        nodes[i].weight = i < SYMBOLS;
        nodes[i].parent = -1;
    }
    for (i = 0; i < LENGTH; i++) nodes[message[i]].weight++;
    for (i = SYMBOLS; i < 2 * SYMBOLS - 1; i++)
        for (side = 0; side < 2; side++) {
            int child = nodes[i].child[side] = lightest(i);
            nodes[child].parent = i;
            nodes[i].weight += nodes[child].weight;
        }
    assign(2 * SYMBOLS - 2, 0, 0);
}

static unsigned pack(void) {
    unsigned position = 0, i;
    for (i = 0; i < LENGTH; i++) {
        uint16_t bits = codes[message[i]].bits;
        uint8_t length = codes[message[i]].length;
        for (; length; length--, bits >>= 1, position++)
            packed[position / 8] = packed[position / 8] >> 1 | (bits & 1) << 7;
    }
    packed[position / 8] >>= 8 - position % 8;
    return position;
}

static unsigned count_unpacked(void) {
    const uint8_t *in = packed;
    uint8_t mask = 1;
    unsigned right = 0, i;
    for (i = 0; i < LENGTH; i++) {
        int node = 2 * SYMBOLS - 2;
        while (node >= SYMBOLS) {
            node = nodes[node].child[(*in & mask) != 0];
            if (!(mask <<= 1)) {
                mask = 1;
                in++;
            }
        }
        right += node == message[i];
    }
    return right;
}

int main(void) {
    int round, i;
    start_random();
    for (round = 0; round < 2; round++) {
        for (i = 0; i < LENGTH; i++) {
            unsigned bits = next_random();
            message[i] = bits & bits >> 8 & (SYMBOLS - 1);
        }
        build();
        report("bits", pack());
        report("right", count_unpacked());
    }
    return 0;
}
