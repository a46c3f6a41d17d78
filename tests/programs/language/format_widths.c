/* With a literal format, an integer argument gets the width that its conversion names. */
#include <stdio.h>

int main(void) {
    long wide = 70000;
    int narrow = -2;
    printf("%u %s\n", 40000, "after");
    printf("%x %ld %*d %s\n", wide, narrow, 3L, 5, "end");
}
