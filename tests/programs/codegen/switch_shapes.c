// Every value reaches its case, whatever mix of ranges, tables and splits the switch gets.
#include <stdio.h>

static volatile unsigned char taken;

// Each list is written once as a switch, and once as a table that a loop searches.
#define AS_CASE(first, last, target) case first ... last: taken = target; return target * 3;
#define AS_ROW(first, last, target) {first, last, target},
struct row { int first, last, target; };

#define CHECKED(name, type, LIST)                                         \
    static const struct row name##_rows[] = {LIST(AS_ROW){0, 0, 0}};      \
    __attribute__((noinline)) static int name(type value) {               \
        switch (value) { LIST(AS_CASE) }                                  \
        taken = 0;                                                        \
        return 0;                                                         \
    }                                                                     \
    static void check_##name(int from, int to) {                          \
        int wrong = 0;                                                    \
        for (int value = from; value <= to; value++) {                    \
            const struct row* row = name##_rows;                          \
            while (row->target && (value < row->first || value > row->last)) row++; \
            wrong += name(value) != row->target * 3 || taken != row->target; \
        }                                                                 \
        printf(#name " %d\n", wrong);                                     \
    }

#define TEXT(X) X(0, 0, 1) X(9, 10, 2) X(' ', ' ', 3) X('"', '"', 4) X('0', '9', 5) X('A', 'Z', 6) X('_', '_', 7) X('{', '}', 8)
#define ENDS(X) X(0, 3, 1) X(100, 101, 2) X(250, 255, 3)
#define WHOLE(X) X(0, 99, 1) X(100, 100, 2) X(101, 255, 3)
#define DENSE(X) X(1, 1, 1) X(2, 3, 2) X(4, 4, 3) X(6, 6, 4) X(7, 7, 5) X(8, 8, 6) X(9, 9, 7) X(10, 10, 8) X(11, 11, 9) X(12, 12, 10)
#define TOP(X) X(246, 246, 1) X(247, 247, 2) X(248, 248, 3) X(249, 249, 4) X(250, 251, 5) X(252, 252, 6) X(253, 253, 7) X(254, 254, 8) X(255, 255, 9)
#define ISLANDS(X) DENSE(X) X(128, 128, 11) TOP(X)
#define WORDS(X) X(-300, -290, 11) X(-2, 0, 12) ISLANDS(X) X(256, 258, 13)

CHECKED(text, unsigned char, TEXT)
CHECKED(ends, unsigned char, ENDS)
CHECKED(whole, unsigned char, WHOLE)
CHECKED(dense, unsigned char, DENSE)
CHECKED(top, unsigned char, TOP)
CHECKED(islands, unsigned char, ISLANDS)
CHECKED(words, int, WORDS)

int main(void) {
    check_text(0, 255);
    check_ends(0, 255);
    check_whole(0, 255);
    check_dense(0, 255);
    check_top(0, 255);
    check_islands(0, 255);
    check_words(-310, 270);
    return 0;
}
