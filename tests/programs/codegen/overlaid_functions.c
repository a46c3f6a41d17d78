/* A function with an address or a section may be overwritten, as an overlay is. So no variable may live in its code. */
#include <stdio.h>
#include <string.h>

#pragma output SECTION_overlay = 0x3000

__at(0x3200) const char end_of_overlays = 1;

static int by_section, by_address;
static volatile int rounds = 20;

__attribute__((noinline, section("overlay"))) static void in_section(void) { by_section += rounds; }
__attribute__((noinline)) __at(0x3100) static void at_address(void) { by_address -= rounds; }

int main(void) {
    for (int i = 0; i < rounds; i++) {
        in_section();
        at_address();
    }
    memset((void*)0x3000, 0x55, 0x200);
    printf("%d %d\n", by_section, by_address);
}
