/* A value is read whole before it is stored, whatever the two addresses share. */
#include <stdio.h>
#include <string.h>

unsigned word;
unsigned char bytes[8];
void* volatile hidden;

static void* hide(void* address) {
    hidden = address;
    return hidden;
}
static void reset(void) {
    int i;
    for (i = 0; i < 8; i++) bytes[i] = i + 1;
}
static void show(void) {
    int i;
    for (i = 0; i < 8; i++) printf("%d", bytes[i]);
    printf("\n");
}

int main(void) {
    unsigned *p = hide(&word), *q = hide(&word);
    unsigned char *from, *to;
    long value;
    int step;

    *p = 0x1234;
    *p = (*q << 8 | *q >> 8) + 0x101;
    printf("%x\n", word);
    word = (*q << 8 | *q >> 8) ^ 0x1111;
    printf("%x\n", *p);
    *p = (word << 8 | word >> 8) + 0x101;
    printf("%x\n", word);
    for (step = -1; step <= 1; step += 2) {
        from = hide(bytes + 2);
        to = hide(bytes + 2 + step);
        reset();
        memcpy(&value, from, 4);
        memcpy(to, &value, 4);
        show();
        reset();
        memmove(to, from, 2);
        show();
        reset();
        memmove(to, bytes + 2, 4);
        show();
        reset();
        memmove(bytes + 2, to, 4);
        show();
    }
    return 0;
}
