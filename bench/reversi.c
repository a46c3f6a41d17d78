/* Two greedy players play Reversi on a board with a border. */
#include "bench.h"

enum { EMPTY, BLACK, WHITE, BORDER };

static unsigned char board[100];
static const signed char directions[8] = {-11, -10, -9, -1, 1, 9, 10, 11};

static void set_up(void) {
    int row, column;
    for (row = 0; row < 10; row++)
        for (column = 0; column < 10; column++)
            board[row * 10 + column] = row == 0 || row == 9 || column == 0 || column == 9 ? BORDER : EMPTY;
    board[44] = board[55] = WHITE;
    board[45] = board[54] = BLACK;
}

static int captures(int square, int player, int turn_over) {
    int total = 0, i;
    for (i = 0; i < 8; i++) {
        int step = directions[i], at = square + step, count = 0;
        while (board[at] == 3 - player) {
            at += step;
            count++;
        }
        if (board[at] != player) continue;
        total += count;
        if (turn_over)
            while ((at -= step) != square) board[at] = player;
    }
    return total;
}

static int play(int player) {
    int best = 0, best_score = 0, square;
    for (square = 11; square <= 88; square++) {
        int score;
        if (board[square] != EMPTY || !(score = captures(square, player, 0))) continue;
        if (square % 10 == 1 || square % 10 == 8) score += 3;
        score = score * 4 + (next_random() & 3);
        if (score > best_score) {
            best_score = score;
            best = square;
        }
    }
    if (best) {
        captures(best, player, 1);
        board[best] = player;
    }
    return best;
}

int main(void) {
    int game, square;
    start_random();
    for (game = 0; game < 2; game++) {
        int player = BLACK, passes = 0;
        uint16_t position = 0;
        set_up();
        while (passes < 2) {
            passes = play(player) ? 0 : passes + 1;
            player = 3 - player;
        }
        for (square = 11; square <= 88; square++) position = position * 3 + board[square];
        report("position", position);
    }
    return 0;
}
