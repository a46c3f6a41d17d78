// A context that holds its own jmp_buf gets a fixed address, unless the pointer to it changes.
#include <setjmp.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static

struct context {
    int steps, sum;
    jmp_buf way_out;
    char seen[20];
};
static struct context only, first, second;
static volatile int limit = 5;

#define STEP(name)                                       \
    APART void name(struct context* c) {                 \
        if (c->steps > limit) longjmp(c->way_out, 1);    \
        c->sum += c->steps++ + c->seen[limit];           \
    }
STEP(step_only)
STEP(step_local)
STEP(step_either)

APART int run_only(struct context* c) {
    if (setjmp(c->way_out)) return c->sum;
    for (;;) step_only(c);
}

APART int run_local(int start) {
    struct context own = {start};
    if (setjmp(own.way_out)) return own.sum;
    for (;;) step_local(&own);
}

APART int is_null(struct context* c) { return !c; }

APART int run_both(struct context* volatile c, struct context* optional) {
    if (setjmp(first.way_out)) {
        c = &second;
        optional = NULL;
        if (setjmp(second.way_out)) return first.sum * 100 + second.sum + 10000 * is_null(optional);
    }
    while (is_null(optional) || optional == &only) step_either(c);
    return -1;
}

int main(void) {
    second.steps = 4;
    printf("%d\n", run_only(&only));
    printf("%d\n", run_local(0) * 100 + run_local(3));
    printf("%d\n", run_both(&first, &only));
    return 0;
}
