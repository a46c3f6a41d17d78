// A function that is called once becomes part of its caller, in a chain that is too long for one round as well.
// pass: inline-for-size
// option: -Os
// lacks: @once
volatile int port;
static void once(void) { port = port + 1; }
#define LINK(to, from) static void from(void) { to(); port = port + 1; port = port ^ 5; port = port * 3; }
#define FOUR(to, from) LINK(to, from##a) LINK(from##a, from##b) LINK(from##b, from##c) LINK(from##c, from)
FOUR(once, once1) FOUR(once1, once2) FOUR(once2, once3) FOUR(once3, once4) FOUR(once4, once5)
int main(void) { once5(); }
