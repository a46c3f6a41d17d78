// A cartridge of 256 KB, with no word about banks: fall through 36 caves and pick up gems.
// The cursor keys steer. Without them it plays by itself.
//     elfc --target=msx --mapper=ascii8 examples/msx/caves.c
//     openmsx -machine C-BIOS_MSX1 -cart examples/msx/caves.rom -romtype ASCII8
#include <hardware.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 32, DEPTH = 120, ROWS_SHOWN = 22, PLAYER_ROW = 8 };
enum Tile { AIR, ROCK = 0x80, GEM = 0x88, PLAYER = 0x90 };
enum { PATTERNS = 0x0000, NAMES = 0x1800, COLOURS = 0x2000 };

// ---- The machine

__sfr __at(0x98) VIDEO_DATA;
__sfr __at(0x99) VIDEO_CONTROL;

static void use_32_columns(void) __naked {
    __asm
        push ix
        call 0x006f  ; INIT32
        pop ix
        ret
    __endasm;
}

static uint8_t read_keyboard_row(uint8_t row) __naked {
    __asm
        jp 0x0141  ; SNSMAT
    __endasm;
}

static void write_video(uint16_t address, const uint8_t *bytes, uint16_t count) {
    __critical {
        VIDEO_CONTROL = address;
        VIDEO_CONTROL = address >> 8 | 0x40;
    }
    for (; count; count--) VIDEO_DATA = *bytes++;
}

static volatile uint8_t frames;

void count_frame(void) __interrupt { frames++; }

// ---- The caves. Each has a map of nearly 4 KB and a function that reads it.

#define AT(row, column) ((row) * WIDTH + (column))
#define GAP(cave, row) (2 + ((cave) * 11 + (row) * (row) / 4 + (row) / 4) % 24)
#define FLOOR(cave, row)                                                                                  \
    [AT(row, 0)... AT(row, GAP(cave, row) - 1)] = ROCK, [AT(row, GAP(cave, row) + 4)... AT(row, 31)] = ROCK, \
    [AT(row - 1, GAP(cave, row + 1))] = GEM
#define FOUR_FLOORS(cave, row) FLOOR(cave, row), FLOOR(cave, row + 4), FLOOR(cave, row + 8), FLOOR(cave, row + 12)
#define CAVE(n)                                                                                           \
    static const uint8_t map_##n[WIDTH * DEPTH] = {FOUR_FLOORS(n, 12), FOUR_FLOORS(n, 28), FOUR_FLOORS(n, 44), \
                                                   FOUR_FLOORS(n, 60), FOUR_FLOORS(n, 76), FOUR_FLOORS(n, 92)}; \
    static void load_##n(uint8_t *into) { memcpy(into, map_##n, sizeof map_##n); }
#define LOADER(n) load_##n,
#define EACH_CAVE(DO)                                                                                     \
    DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12) DO(13) DO(14) DO(15) DO(16) DO(17) \
    DO(18) DO(19) DO(20) DO(21) DO(22) DO(23) DO(24) DO(25) DO(26) DO(27) DO(28) DO(29) DO(30) DO(31) DO(32) \
    DO(33) DO(34) DO(35) DO(36)

EACH_CAVE(CAVE)
static void (*const loaders[])(uint8_t *) = {EACH_CAVE(LOADER)};
enum { CAVES = sizeof loaders / sizeof *loaders };

// ---- The game

static uint8_t cave[DEPTH][WIDTH];
static unsigned gems;

static void define_tiles(void) {
    static const uint8_t shapes[3][8] = {{0xfb, 0xfb, 0xfb, 0x00, 0xdf, 0xdf, 0xdf, 0x00},
                                         {0x00, 0x38, 0x7c, 0xfe, 0x7c, 0x38, 0x10, 0x00},
                                         {0x3c, 0x7e, 0xdb, 0xff, 0xbd, 0xc3, 0x7e, 0x3c}};
    static const uint8_t colours[] = {0x81, 0x34, 0xb4};
    for (uint8_t i = 0; i < 3; i++) write_video(PATTERNS + (ROCK + 8 * i) * 8, shapes[i], 8);
    write_video(COLOURS + ROCK / 8, colours, sizeof colours);
}

static int8_t steer(const uint8_t *floor, uint8_t column) {
    const uint8_t keys = ~read_keyboard_row(8);
    if (keys & 0x10) return -1;
    if (keys & 0x80) return 1;
    if (floor[column] != ROCK) return 0;
    return (const uint8_t *)memchr(floor, AIR, WIDTH) < floor + column ? -1 : 1;
}

static void play(uint8_t number) {
    loaders[number](cave[0]);
    uint8_t column = WIDTH / 2;
    for (uint8_t top = 0; top + ROWS_SHOWN < DEPTH;) {
        uint8_t *row = cave[top + PLAYER_ROW];
        const uint8_t next = column + steer(row + WIDTH, column);
        if (next < WIDTH && row[next] != ROCK) column = next;
        gems += row[column] == GEM;

        char status[WIDTH + 1];
        write_video(NAMES, (uint8_t *)status, sprintf(status, "  CAVE %2d OF %d    GEMS %4u", number + 1, CAVES, gems));
        row[column] = PLAYER;
        write_video(NAMES + 2 * WIDTH, cave[top], ROWS_SHOWN * WIDTH);
        row[column] = AIR;

        top += row[WIDTH + column] != ROCK;
        while (frames < 3) wait_for_interrupt();
        frames = 0;
    }
}

int main(void) {
    unsigned hidden = 0;
    for (uint8_t number = 0; number < CAVES; number++) {
        loaders[number](cave[0]);
        for (uint8_t row = 11; row < DEPTH; row += 4) hidden += memchr(cave[row], GEM, WIDTH) != NULL;
    }
    printf("%d caves hold %u gems\n", CAVES, hidden);
    use_32_columns();
    define_tiles();
    for (uint8_t number = 0; number < CAVES; number++) play(number);
    printf("You found %u\n", gems);
}
