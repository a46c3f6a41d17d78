// Sections lie where their settings say, and .noinit survives a restart.
#include <stdio.h>
#pragma output SECTION_far = 0x4000
#pragma output SECTION_fast = 0xF000
#pragma output CRT_ON_EXIT = 0x10008
#include <hardware.h>

__attribute__((section(".noinit"))) static unsigned magic, runs;
__attribute__((section("fast"))) int counter = 40, cleared;
static int ordinary = 1;

__attribute__((section("far"))) int bump(void) { return ++counter + cleared++ + ordinary++; }

int main(void) {
    if (magic != 0x5aa5) magic = 0x5aa5, runs = 0;
    printf("%u %d %x %x\n", runs, bump(), (unsigned)bump >> 8, (unsigned)&counter);
    if (++runs == 2) wait_for_interrupt();
}
