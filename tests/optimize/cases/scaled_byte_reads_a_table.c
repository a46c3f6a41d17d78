// A busy product of one byte is looked up.
// pass: tabulate-bytes
// has: @table
// prints: 142
#include <stdio.h>
volatile unsigned char in = 200, out;
int main(void) {
    for (int i = 0; i < 3000; i++) out = in * 183u >> 8;
    printf("%d\n", out);
}
