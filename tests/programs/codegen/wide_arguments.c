// Arguments that fill every register can still be fetched from memory outside the page.
#include <stdio.h>

unsigned long long big = 0xffffffffffffff00ULL;
unsigned long long *pointer = &big;

int main(void) {
    unsigned char rest = 11 % *pointer;
    printf("%u %u\n", rest, (unsigned)(*pointer % 1000));
    return 0;
}
