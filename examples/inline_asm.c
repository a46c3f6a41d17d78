/* Inline assembly for both CPUs: reverses the bits of a byte through the carry flag.
       elfc --run inline_asm.c
       elfc --run --target=cpm inline_asm.c
   Assembly text reaches a variable of the file by its name, after the prefix C on the 1802 or _ on the Z80. */
#include <stdio.h>

static unsigned char bits;

static void reverse_bits(void) {
#ifdef __CDP1802__
    asm("       load rf, Cbits\n"
        "       load rc, 8\n"
        "again: ldn  rf\n"
        "       shr\n"
        "       str  rf\n"
        "       glo  rd\n"
        "       shlc\n"
        "       plo  rd\n"
        "       dec  rc\n"
        "       glo  rc\n"
        "       lbnz again\n"
        "       glo  rd\n"
        "       str  rf");
#else
    asm("       ld   hl, _bits\n"
        "       ld   b, 8\n"
        "again: rr   (hl)\n"
        "       rla\n"
        "       djnz again\n"
        "       ld   (hl), a");
#endif
}

int main(void) {
    for (int value = 1; value < 256; value *= 5) {
        bits = value;
        reverse_bits();
        printf("%02x reversed is %02x\n", value, bits);
    }
    return 0;
}
