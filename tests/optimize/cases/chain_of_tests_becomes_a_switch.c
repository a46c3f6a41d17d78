// A chain of tests that picks constants becomes a switch, and so a table.
// pass: form-switches
// has: switch.table
// prints: 11 0
#include <stdio.h>
volatile char in = '-';
__attribute__((noinline)) static int token(char c) {
    if (c == '(') return 4;
    if (c == ')') return 9;
    if (c == '*') return 2;
    if (c == '+') return 7;
    if (c == ',') return 3;
    if (c == '-') return 11;
    if (c == '/') return 5;
    if (c == ';') return 6;
    return 0;
}
int main(void) { printf("%d %d\n", token(in), token(in + 1)); }
