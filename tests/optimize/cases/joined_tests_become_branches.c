// Two bounds that `&` joins are tested as one range.
// pass: split-conditions
// lacks: and.
// prints: y
#include <stdio.h>
volatile char in = '7';
int main(void) {
    const char c = in;
    if ((c >= '0') & (c <= '9')) putchar('y');
    putchar('\n');
}
