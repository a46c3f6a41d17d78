/* A recursive-descent parser evaluates generated expressions. */
#include "bench.h"

static char text[600];
static char *cursor;
static uint16_t variables[4];

static void generate(int depth) {
    unsigned choice = next_random();
    if (depth == 0) {
        if (choice & 16) {
            *cursor++ = 'a' + (choice & 3);
        } else {
            *cursor++ = '1' + (choice & 7);
            *cursor++ = '0' + (choice >> 8 & 7);
        }
        return;
    }
    if (choice & 32) *cursor++ = '(';
    generate(depth - 1);
    *cursor++ = ' ';
    *cursor++ = "+-*/&+-%"[choice & 7];
    generate(depth - 1);
    if (choice & 32) *cursor++ = ')';
}

static char peek(void) {
    while (*cursor == ' ') cursor++;
    return *cursor;
}

static uint16_t expression(void);

static uint16_t primary(void) {
    uint16_t value = 0;
    char c = peek();
    if (c == '(') {
        cursor++;
        value = expression();
        cursor++;
    } else if (c >= 'a' && c <= 'd') {
        value = variables[*cursor++ - 'a'];
    } else {
        while (*cursor >= '0' && *cursor <= '9') value = value * 10 + (*cursor++ - '0');
    }
    return value;
}

static uint16_t term(void) {
    uint16_t value = primary(), right;
    char op;
    while ((op = peek()) == '*' || op == '/' || op == '%') {
        cursor++;
        right = primary();
        if (op == '*') value = (unsigned)value * right;
        else if (right) value = op == '/' ? value / right : value % right;
    }
    return value;
}

static uint16_t expression(void) {
    uint16_t value = term();
    for (;;) {
        switch (peek()) {
        case '+': cursor++; value += term(); break;
        case '-': cursor++; value -= term(); break;
        case '&': cursor++; value &= term(); break;
        default: return value;
        }
    }
}

int main(void) {
    uint32_t total = 0;
    int round, pass;
    start_random();
    for (round = 0; round < 12; round++) {
        cursor = text;
        generate(5);
        *cursor = 0;
        for (pass = 0; pass < 8; pass++) {
            variables[pass & 3] = next_random();
            cursor = text;
            total += expression();
        }
    }
    report("total", total);
    return 0;
}
