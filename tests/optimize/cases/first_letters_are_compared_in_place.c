// A busy comparison of strings tests the first letters before it sets up its pointers.
// pass: peel-first-rounds
// has: load.b number @line
char line[8] = "what", other[8] = "while";
char* volatile in = line;
char* volatile word = other;
volatile unsigned out;
static int is_word(const char* a, const char* b) {
    for (; *a == *b; a++, b++)
        if (!*a) return 1;
    return 0;
}
int main(void) {
    for (;; ++*in)
        for (int i = 0; i < 1000; i++) out = is_word(line, word);
}
