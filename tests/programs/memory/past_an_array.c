/* The ways in which programs run past the end of an array in a struct, and show that they mean to. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline)) static
volatile int one = 1;

/* Each case has a variable of its own, which could otherwise be split. */
struct cpu { int first, regs[4], a, b, last; };
#define CASE(name, statement) \
    static struct cpu name; \
    APART void test_##name(void) { \
        struct cpu *p = one ? &name : NULL; \
        int i, *at = name.regs; \
        name.first = name.regs[one] = name.a = name.b = one; \
        statement; \
        printf(#name " %d %d %d\n", name.first, name.a, name.b); \
        (void)p, (void)i, (void)at; \
    }

static const int size = 12;
APART void set_register(struct cpu *cpu, int number) { cpu->regs[number] = 9; }
APART void set_fifth(int *regs) { regs[5] = 9; }
APART void set_bytes(int *to, int size) { for (size /= 2; size--;) *to++ = one + 6; }

CASE(constant, (constant.regs[4] = 8, p->regs[5] = 9, p->regs[-1] = 7))
CASE(counted, for (i = 0; i < 6; i++) counted.regs[i] = i)
CASE(inclusive, for (i = 0; i <= 4; i++) p->regs[i] = i)
CASE(masked, masked.regs[(one + 4) & 7] = 9)
CASE(modulo, p->regs[(one + 9) % 6] = 9)
CASE(down, for (i = 5; i >= 0; i--) down.regs[i] = i)
CASE(until, for (i = 0; i != 6; i++) until.regs[i] = i)
CASE(tested_last, i = 0; do tested_last.regs[i] = i; while (++i < 6))
CASE(decoded, i = (one + 4) & 7; decoded.regs[i] = 9)
CASE(shifted, shifted.regs[(unsigned char)(one * 0xA0) >> 5] = 9)
CASE(argument, (set_register(p, 5), set_register(p, one)))
CASE(named_size, memset(named_size.regs, 0, size))
CASE(passed, set_fifth(passed.regs))
CASE(pointed, for (i = 0; i < 6; i++) at[i] = i)
CASE(addressed, for (i = 0; i < 6; i++) { int *r = &addressed.regs[i]; *r = i; })
CASE(sized, set_bytes(at, 12))
CASE(middle, memset(&middle.regs[2], 0, 8))
CASE(measured, memset(p->regs, 0, (char *)&p->last - (char *)p->regs))
CASE(below, while (at < &below.last) *at++ = 7)
CASE(unequal, while (at != &unequal.last) *at++ = 7)
CASE(whole, while (at < (int *)(&whole + 1)) *at++ = 7)

static struct { int before; char data[1]; char pad; int a, b; } marker;
static struct { char r[1], d, c; } rows[4];
static struct { int count, cells[3][4]; } grid;
static struct { int id; struct header { int size; char data[2]; } header; char room[20]; int after; } block;
APART void fill(struct header *h) { for (int i = 0; i < h->size; i++) h->data[i] = 'x'; }

static struct message { int size; char text[20]; int check; } message, sent, summed;
APART void save(void *to, const void *from, size_t size) { memcpy(to, from, size * one); }
APART void send(char *text) {
    char *start = text - offsetof(struct message, text);
    struct message *all = (struct message *)start;
    save(&sent, all, sizeof *all);
}
APART void *step_back(void *member, int offset) { return (char *)member - offset; }
APART int sum(const void *bytes, int size) {
    int total = 0;
    for (size *= one; size--;) total += ((const char *)bytes)[size];
    return total;
}

static struct outer { struct { char name[20]; int q; } inner; int x; } outer;
APART int sum_outer(char *name) { return sum((struct outer *)name, sizeof outer * one); }

int main(void) {
    test_down(), test_until(), test_tested_last(), test_decoded(), test_shifted(), test_argument(), test_named_size();
    test_constant(), test_counted(), test_inclusive(), test_masked(), test_modulo(), test_passed(), test_pointed();
    test_addressed(), test_sized(), test_middle(), test_measured(), test_below(), test_unequal(), test_whole();

    marker.before = marker.a = marker.b = one;
    marker.data[offsetof(__typeof__(marker), b) - 2 * one] = 5;
    printf("%d %d\n", marker.a, marker.b);
    for (int i = 0; i < 4; i++) rows[i].r[0] = i, rows[i].d = 2 * i, rows[i].c = one + 6;
    printf("%d %d\n", rows[one].r[offsetof(__typeof__(rows[0]), c)], rows[one].c);
    grid.count = grid.cells[1][1] = one;
    grid.cells[0][one + 4] = 7;
    printf("%d\n", grid.cells[1][1]);
    block.id = block.after = one, block.header.size = 22 * one;
    fill(&block.header);
    printf("%d %d %c\n", block.id, block.after, block.header.data[21 * one]);

    message.size = one, message.check = 9;
    send(message.text);
    printf("%d %d\n", sent.size, sent.check);
    summed.size = one, summed.check = 9;
    struct message *found = step_back(summed.text, offsetof(struct message, text));
    printf("%d\n", sum(found, sizeof *found * one));
    outer.inner.q = 5, outer.x = one;
    printf("%d\n", sum_outer(outer.inner.name));
}
