// A pointer in memory that is null or holds one address is followed without being read, but its test stays.
// option: --disable-pass=split-variables
// pass: propagate-addresses
// has: @volume+20
// prints: 0 7
#include <stdio.h>
static struct volume { char name[20]; int clusters; } volume;
static struct file { int at; struct volume* on; } files[4];
volatile int in = 1;
static __attribute__((noinline)) int size(const struct file* f) { return f->on ? f->on->clusters : 0; }
int main(void) {
    files[in].on = &volume;
    files[in].on->clusters = 6 + in;
    printf("%d %d\n", size(&files[in + 1]), size(&files[in]));
}
