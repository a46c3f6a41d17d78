// A context keeps its fixed members, though it comes through a function that calls setjmp.
// has: store number @machine+8
#include <setjmp.h>
struct machine {
    jmp_buf way_out;
    int steps;
};
static struct machine machine;
volatile int limit;
__attribute__((noinline)) static void step(struct machine* m) {
    if (m->steps++ > limit) longjmp(m->way_out, 1);
}
static void run(struct machine* m) {
    if (setjmp(m->way_out)) return;
    for (;;) step(m);
}
int main(void) { run(&machine); }
