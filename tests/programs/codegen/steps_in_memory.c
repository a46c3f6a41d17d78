/* Steps that pass over the upper bytes unless a carry reaches them, in memory and in registers, across each boundary. */
#include <stdio.h>

struct counters {
    char before[20];
    unsigned word;
    unsigned long up, down;
    char after;
};

static struct counters one, other;
static struct counters *volatile chosen = &one;
static unsigned long near_total;
static volatile unsigned char rounds = 200;
static volatile unsigned long starts[] = {0xf0, 0xfff0, 0xfffff0, 0xfffffff0, 0x01000010};

__attribute__((noinline)) static unsigned long step(struct counters *c, unsigned long total) {
    const unsigned old = c->word++;
    c->down -= 3;
    near_total += 2;
    if (++c->up == 0) c->after++;
    return total + old;
}

int main(void) {
    for (int i = 0; i < 5; i++) {
        struct counters *c = chosen;
        unsigned long total = starts[i], falling = starts[i];
        c->word = (unsigned)total;
        c->up = c->down = near_total = total;
        for (unsigned char n = rounds; n; n--) {
            total = step(c, total);
            falling -= n;
        }
        printf("%x %lx %lx %lx %lx %lx %d\n", c->word, c->up, c->down, near_total, total, falling, c->after);
        chosen = c == &one ? &other : &one;
    }
    return 0;
}
