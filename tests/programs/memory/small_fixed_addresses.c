/* One pointer holds now the address of a variable, and now an address made from a number. */
#include <stdio.h>

static char unread[8], digits[8], letters[40];
static char *const places[] = {digits, (char *)0x98};
static volatile unsigned char start = 0xA0, one = 1;

__attribute__((noinline)) static void mark(char *to, char first) {
    int i;
    for (i = 0; i < 3; i++) to[i] = first + i;
}

__attribute__((noinline)) static int pick(const char *from, int at) { return from[at]; }
__attribute__((noinline)) static int pick_letter(const char *from, int at) { return from[at + 20]; }

int main(void) {
    mark(unread, 'x');
    mark((char *)0x90, 'a');
    printf("%c\n", *(char *)0x91);

    digits[one] = 1;
    *(char *)0x99 = 200;
    printf("%d %d\n", pick(places[one - 1], one), pick(places[one], one));

    letters[20 + one] = 3;
    ((char *)(start + 1))[21] = 99;
    printf("%d %d\n", pick_letter(letters, one), pick_letter((char *)(start + 1), one));
    return 0;
}
