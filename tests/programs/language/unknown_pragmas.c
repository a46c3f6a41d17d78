/* The pragmas of other compilers are ignored, and those that hold assembly are not. */
#include <stdio.h>

#pragma disable_warning 85
#pragma optimize("", off)

int main(void) {
#pragma unroll
#pragma nop
    puts("built");
    return 0;
}
