/* A constant byte is stored rightly when the register that held it is needed for the address. */
#include <stdio.h>

long counter = 0x12345678;
long *volatile pointer = &counter;

int main(void) {
    for (counter = 0; counter <= 20; counter += 1) {}
    printf("%ld\n", *pointer);
    return 0;
}
