// A busy comparison with a literal tests the first letter before it sets up its loop.
// pass: peel-literals
// has: b119
char line[8] = "what";
char* volatile in = line;
volatile unsigned out;
static int is_word(const char* a, const char* b) {
    for (; *a == *b; a++, b++)
        if (!*a) return 1;
    return 0;
}
int main(void) {
    for (;; ++*in)
        for (int i = 0; i < 1000; i++) out = is_word(in, "while");
}
