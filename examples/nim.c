/* The game of Nim: take any number of sticks from one row. Whoever takes the last stick wins.
       elfc --run nim.c */
#include <stdio.h>

#define ROWS 3

static int sticks[ROWS] = {3, 4, 5};

static int show(void) {
    int total = 0;
    for (int row = 0; row < ROWS; row++) {
        printf("%d:", row + 1);
        for (int i = 0; i < sticks[row]; i++) printf(" |");
        putchar('\n');
        total += sticks[row];
    }
    return total;
}

/* Gives 0 if the player has left. */
static int player_moves(void) {
    char line[20];
    int row, count;
    for (;;) {
        printf("Which row, and how many? ");
        if (!fgets(line, sizeof line, stdin)) return 0;
        if (sscanf(line, "%d %d", &row, &count) == 2 && row >= 1 && row <= ROWS && count >= 1 &&
            count <= sticks[row - 1]) {
            sticks[row - 1] -= count;
            return 1;
        }
        puts("Type a row and a number of its sticks, such as 1 2.");
    }
}

/* Whoever leaves rows whose exclusive or is zero can always win. Failing that, it plays for time. */
static void computer_moves(void) {
    int balance = 0, choice = 0, count = 1;
    for (int row = 0; row < ROWS; row++) {
        balance ^= sticks[row];
        if (sticks[row] > sticks[choice]) choice = row;
    }
    for (int row = 0; row < ROWS; row++) {
        if ((sticks[row] ^ balance) < sticks[row]) {
            choice = row;
            count = sticks[row] - (sticks[row] ^ balance);
        }
    }
    sticks[choice] -= count;
    printf("I take %d from row %d.\n", count, choice + 1);
}

int main(void) {
    while (show() > 0) {
        if (!player_moves()) return 0;
        if (show() == 0) {
            puts("You win.");
            return 0;
        }
        computer_moves();
    }
    puts("I win.");
    return 0;
}
