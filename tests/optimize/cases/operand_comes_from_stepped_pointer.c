// After `*pc++`, the cases go on from the stepped pointer, so the old one needs no register.
// pass: rebase-steps
// lacks: w2
const unsigned char *volatile program;
volatile unsigned char out;
int main(void) {
    for (const unsigned char *pc = program;;) {
        const unsigned char op = *pc++;
        if (op == 7) return 0;
        if (op == 9) out = *pc++;
        if (op == 8) out = op;
    }
}
