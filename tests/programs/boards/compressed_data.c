// The data would not fit in this ROM as it is.
#pragma output CRT_MODEL = 2
#pragma output CRT_ROM_SIZE = 0x1000
#pragma output CRT_ORG_DATA = 0xC000
#pragma output CRT_ORG_BSS = 0x8000
#pragma output REGISTER_SP = 0xC000
#include <stdio.h>

volatile char text[6000] = {"abcabcabcabc, said the duck to the duck", [300 ... 700] = 'x', [5999] = 'z'};
volatile char zeroed[10];

int main(void) {
    puts((char *)text);
    int sum = 0;
    for (int i = 100; i < 6000; i++) sum += text[i] == 'x' ? 1 : text[i];
    putchar('0' + (sum == 401 + 'z'));
    putchar('0' + ((unsigned)text >> 14));
    putchar('0' + ((unsigned)zeroed >> 14));
    puts("");
}
