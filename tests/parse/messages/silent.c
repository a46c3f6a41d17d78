/* Correct code that looks like what the warnings are for. */
#define IN_RANGE(n) ((n) >= 0 && (n) < 10)
#define LOW_BITS(n) ((n) < 16 ? (1 << (n)) - 1 : -1)
int printf(const char *, ...), sscanf(const char *, const char *, ...);
_Noreturn void exit(int);
void sort(int (*compare)(const void *, const void *));
int by_name(char **a, char **b);

static void die(void) { exit(1); }
int checked(int n) { if (n) return n; die(); }
int endless(int n) { while (1) if (++n == 9) return n; }
int covered(int n) { switch (n) { case 0: return 1; default: return 2; } }
main() {}

void f(unsigned char c, unsigned u, char *text) {
    int previous, i, read, unused;
    for (i = 0; i < 3; i++) {
        if (i > 0) u += previous;
        previous = i;
    }
    (void)unused;
    sscanf(text, "%*d %3[^]x] %d%%", text, &read);
    printf("%-*.*s %c %lu %hhd %p %u\n", read, 2, text, c, 1ul, c, (void *)text, 40000);
    printf("%04x %u\n", text, &read);
    sscanf(text, "%p", &text);
    c = ~0x80;
    c &= ~0x8000;
    c = -1;
    u = 40000 + LOW_BITS(16) + sizeof(1 / 0);
    if (sizeof(int) > 2) u = 1 << 20;
    if (IN_RANGE(u) && c <= 255 && c > 0 && u != -1) text = &c;
    sort(by_name);
again:
    while (u--) {
        if (u == 3) goto next;
        if (u == 2) goto again;
    next:;
    }
}
