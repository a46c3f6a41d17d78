/* Text may define a function for C, and a `public` line exports a static to other files. */
#include <stdio.h>

#ifdef __CDP1802__
asm("Cseven: load ra,7\n rtn");
#else
asm("_seven: ld de,7\n ret");
#endif

int seven(void);
extern int shared;

int main(void) {
    int (*volatile fixed)(void) = (int (*)(void))(unsigned)seven;
    printf("%d %d %d\n", seven(), fixed(), shared);
    return 0;
}
