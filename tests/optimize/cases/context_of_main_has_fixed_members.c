// A struct of main's that functions hand round, through a cycle of calls too, is reached without a pointer.
// option: --disable-pass=split-variables
// option: --disable-pass=pack-variables
// pass: propagate-addresses
// has: .parser+30
// prints: 8
#include <stdio.h>
struct parser { char room[30]; unsigned depth, total; };
volatile unsigned in = 3;
static void odd(struct parser* p);
static void even(struct parser* p) { if (p->depth) { p->depth--; odd(p); p->total += 1; } }
static void odd(struct parser* p) { if (p->depth) { p->depth--; even(p); even(p); p->total += 5; } }
int main(void) {
    struct parser parser;
    parser.depth = in;
    parser.total = 1;
    even(&parser);
    odd(&parser);
    printf("%u\n", parser.total);
}
