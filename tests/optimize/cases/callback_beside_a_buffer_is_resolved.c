// Filling the array of a struct leaves the pointer beside it alone.
// pass: mark-plain-pointers
// lacks: call %
// prints: 14
#include <stdio.h>
struct port { void (*send)(char); char bytes[40]; };
static struct port a, b;
static char other[9];
static unsigned total;
volatile int in = 7;
static void count(char byte) { total += byte; }
__attribute__((noinline)) static void fill(char* to) { for (int i = 0; i < in; i++) to[i] = (char)(i + in); }
__attribute__((noinline)) static void flush(struct port* port) { port->send(port->bytes[0]); }
int main(void) {
    a.send = b.send = count;
    fill(a.bytes), fill(b.bytes), fill(other);
    flush(&a), flush(&b);
    printf("%u\n", total);
}
