// The short way through a function is inlined, and the long and rare one is called.
// pass: outline-cold-parts
// has: function @put.part
// prints: 378
#include <stdio.h>
static unsigned char used;
static unsigned sent;
volatile unsigned long device[8];
#define SEND(i) device[i] = device[i + 1] + device[i + 2], device[i + 3] ^= device[i] + device[i + 4]
static void put(char c) {
    used += c != 0;
    if (c == '\n') {
        SEND(0), SEND(1), SEND(2), SEND(3), SEND(0), SEND(1), SEND(2), SEND(3);
        sent += used, used = 0;
    }
}
volatile char in = 'x';
int main(void) {
    for (int i = 0; i < 1000; i++) put(in);
    put('\n');
    for (int i = 0; i < 200; i++) put(in), put(in + i == 0 ? '\n' : in);
    put(in - 110);
    printf("%u\n", sent);
}
