#include <stdio.h>

int value = 41;

int main(void) {
    *(volatile char *)0 = 0;  // no ROM is there
    printf("%d %d\n", ++value, (unsigned)&value < 0x8000);
}
