/* Under -M a bare %x and %p have four capital digits. */
#include <stdio.h>

int main(void) {
    printf("%x %p %02x\n", 171, (void*)171, 10);
    return 0;
}
