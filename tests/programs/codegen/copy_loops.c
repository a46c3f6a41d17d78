// Loops that only move bytes: both ways, over themselves, and with their variables used afterwards.
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))

static unsigned char area[700];
static unsigned char* volatile start = area;

static KEEP unsigned char* up_by_count(unsigned char* to, const unsigned char* from, unsigned short count) {
    while (count--) *to++ = *from++;
    return to;
}
static KEEP const unsigned char* up_by_byte(unsigned char* to, const unsigned char* from, unsigned char count) {
    do *to++ = *from++;
    while (--count);
    return from;
}
static KEEP unsigned char* up_to_end(unsigned char* to, const unsigned char* from, const unsigned char* end) {
    while (from != end) *to++ = *from++;
    return to;
}
static KEEP unsigned char* down_by_count(unsigned char* to, const unsigned char* from, unsigned short count) {
    while (count--) *--to = *--from;
    return to;
}
static KEEP void down_by_index(unsigned char* row, unsigned short count) {
    for (; count; count--) row[count] = row[count - 1];
}
static KEEP void reversed(unsigned char* to, const unsigned char* from, unsigned short count) {
    while (count--) *to-- = *from++;
}

static void show(const unsigned char* result) {
    unsigned short hash = 0;
    for (int i = 0; i < 700; i++) hash = hash * 31U + area[i], area[i] = i % 253;
    printf(" %d:%x", (int)(result - area), hash);
}

int main(void) {
    static const unsigned short counts[] = {0, 1, 2, 255, 256, 257, 600};
    unsigned char* p = start;
    for (int i = 0; i < 7; i++) {
        const unsigned short count = counts[i];
        show(up_by_count(p + 3, p, count));
        show(up_by_count(p, p + i, count));
        show(up_by_byte(p + 1 + i, p, count));
        show(up_to_end(p + i, p + 2, p + 2 + count));
        show(down_by_count(p + 650, p + 647 + i, count));
        down_by_index(p + i, count), show(p);
        reversed(p + 650, p + i, count), show(p);
        show(memmove(p + 3, p + i, count));
        putchar('\n');
    }
    return 0;
}
