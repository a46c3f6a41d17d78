/* A game's frame loop: structs of bytes that move, bounce, collide and are drawn in a bitmap. */
#include "bench.h"

#define COUNT 16

struct sprite {
    uint8_t x, y;
    int8_t dx, dy;
    uint8_t size, energy;
    unsigned visible : 1, shape : 2;
};

static struct sprite sprites[COUNT];
static uint8_t screen[64][16];
static const uint8_t shapes[4][4] = {{0x60, 0xf0, 0xf0, 0x60}, {0x90, 0x60, 0x60, 0x90},
                                     {0xf0, 0x90, 0x90, 0xf0}, {0x40, 0xe0, 0x40, 0xa0}};

static void spawn(struct sprite *s) {
    unsigned bits = next_random();
    s->x = 8 + (bits & 63);
    s->y = 8 + (bits >> 6 & 31);
    s->dx = (bits >> 11 & 3) - 2;
    s->dy = bits & 0x2000 ? 1 : -1;
    s->size = 3 + (bits >> 14);
    s->shape = bits >> 14;
    s->energy = 5;
    s->visible = 1;
}

static void move(struct sprite *s) {
    if (s->x + s->dx < 0 || s->x + s->dx > 115) s->dx = -s->dx;
    if (s->y + s->dy < 0 || s->y + s->dy > 59) s->dy = -s->dy;
    s->x += s->dx;
    s->y += s->dy;
}

static int overlap(const struct sprite *a, const struct sprite *b) {
    return a->x < b->x + b->size && b->x < a->x + a->size && a->y < b->y + b->size && b->y < a->y + a->size;
}

static void draw(const struct sprite *s) {
    int row;
    for (row = 0; row < 4; row++) {
        unsigned bits = (unsigned)shapes[s->shape][row] << (8 - (s->x & 7));
        screen[s->y + row][s->x >> 3] ^= bits >> 8;
        screen[s->y + row][(s->x >> 3) + 1] ^= bits;
    }
}

int main(void) {
    int frame, i, j;
    uint16_t hits = 0, picture = 0;
    start_random();
    for (frame = 0; frame < 100; frame++) {
        for (i = 0; i < COUNT; i++) {
            struct sprite *s = &sprites[i];
            if (!s->visible) spawn(s);
            move(s);
            for (j = 0; j < i; j++) {
                if (!sprites[j].visible || !overlap(s, &sprites[j])) continue;
                hits++;
                s->dx = -s->dx;
                if (--sprites[j].energy == 0) sprites[j].visible = 0;
            }
            draw(s);
        }
    }
    for (i = 0; i < 64; i++)
        for (j = 0; j < 16; j++) picture = picture * 5 + screen[i][j];
    report("hits", hits);
    report("picture", picture);
    return 0;
}
