// A mask that lets an index pass the end of its array keeps the struct in one piece.
// pass: unmark-overruns
// has: global @cpu size:18
// prints: 8
#include <stdio.h>
struct { int pc, regs[6], h, l; } cpu;
volatile int op = 7;
int main(void) {
    cpu.pc = cpu.h = cpu.l = op;
    cpu.regs[op & 7] = 8;
    printf("%d\n", cpu.l);
}
