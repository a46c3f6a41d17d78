// Under this stress, the frame lies outside the page, a counter is on top of the stack, and one pointer is free.
int putchar(int);

__attribute__((noinline)) static void hex(unsigned char b) {
    static const char digits[] = "0123456789abcdef";
    putchar(digits[b >> 4]);
    putchar(digits[b & 15]);
}

static void show16(unsigned char tag, unsigned v) { hex(tag); putchar('='); hex(v >> 8); hex(v); putchar('\n'); }
static void show32(unsigned char tag, unsigned long v) { hex(tag); putchar('='); hex(v >> 24); hex(v >> 16); hex(v >> 8); hex(v); putchar('\n'); }
unsigned long g4[2][4] = {{8UL, 0xa47c3b3aUL, 0x19e17984UL, 128UL}, {0x40000001UL, 0x244a2432UL, 129UL, 15UL}};

int main(void) {
    int i42;
    unsigned long i43 = 0;
    int i44;
    for (i42 = 0; i42 < 2; i42++) {
        for (i44 = 0; i44 < 4; i44++) {
            i43 = (i43 * 3) + g4[i42][i44];
        }
        show32(0xe, i43);
    }
    show16(0x10, 263);
    show16(0x12, 32767);
    return 0;
}
