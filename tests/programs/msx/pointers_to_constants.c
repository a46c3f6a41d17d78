// Constants that are reached through a table or a variable are banked with the functions that read those.
#include <stdio.h>

static volatile int last = 2999, which = 1;

#define ACT(n)                                                                              \
    static const char first##n[3000] = {"first " #n}, second##n[3000] = {"second " #n};     \
    static const char *const scenes##n[] = {first##n, second##n};                           \
    static const char *current##n;                                                          \
    __attribute__((noinline)) static void choose##n(void) { current##n = scenes##n[which]; } \
    __attribute__((noinline)) static void show##n(void) { puts(current##n + current##n[last]); }
#define EACH(DO) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8)
#define CHOOSE(n) choose##n();
#define SHOW(n) show##n();

EACH(ACT)

int main(void) {
    EACH(CHOOSE)
    EACH(SHOW)
}
