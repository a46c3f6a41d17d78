// In a hot loop, products and quotients of constants need no routine.
// option: --disable-pass=tabulate-bytes
// pass: expand-divisions
// pass: expand-multiplications
// lacks: udiv
// lacks: mul.
volatile unsigned value;
int main(void) {
    for (int i = 0; i < 1000; i++) value = (unsigned char)value / 10 + value * 9;
}
