// The members of a struct become variables, though a pointer walks its array and another struct holds its address.
// pass: split-variables
// pass: expand-block-calls
// has: global @machine.42 size:2
// prints: 9
#include <stdio.h>
#include <string.h>
struct machine { int *top, stack[20]; unsigned steps; char unused[500]; };
struct host { char name[20]; struct machine* machine; };
static struct machine machine;
static struct host host;
volatile int in = 4;
__attribute__((noinline)) static void push(struct machine* m, int value) { *m->top++ = value; m->steps++; }
__attribute__((noinline)) static int pop(struct machine* m) { m->steps++; return *--m->top; }
int main(void) {
    memset(&machine, 0, sizeof machine);
    host.machine = &machine;
    machine.top = machine.stack;
    for (int i = 0; i < in; i++) push(host.machine, i);
    int sum = pop(host.machine);
    printf("%u\n", sum + machine.steps + machine.stack[1]);
}
