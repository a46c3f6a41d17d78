/* A static variable of any kind lies at a multiple of its alignment. */
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>

char before = 1;
alignas(256) char page[10];
extern int counter __attribute__((aligned(16)));
int counter = 5;
static const char table[3] __attribute__((__aligned__(64))) = {7, 8, 9};

static unsigned lowByte(const void *volatile address) { return (uintptr_t)address & 255; }

int main(void) {
    static alignas(8) char inner;
    counter += before + table[++inner];
    printf("%u %u %u %u %d\n", lowByte(page), lowByte(&counter) % 16, lowByte(table) % 64, lowByte(&inner) % 8, counter);
    return 0;
}
