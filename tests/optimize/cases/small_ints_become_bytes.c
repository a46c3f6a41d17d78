// An array of ints that are all small becomes one of bytes, and each member of a table an array of its own.
// pass: pack-variables
// has: global @board.0 size:64
// has: global @moves.2 size:3
// prints: -6 47
#include <stdio.h>
static int board[8][8];
static const struct { int cost, step, reach; } moves[] = {{300, -1, 1}, {2, 5, 20}, {7, -3, 40}};
volatile unsigned in = 2;
int main(void) {
    board[in][in + 1] = in ? -3 : 0;
    board[in - 1][in & 0x7fff] = 5;
    printf("%d %d\n", board[in][3] + moves[in].step, board[1][in] + moves[in - 1].cost + moves[in].reach);
}
