/* A feature that is not built is refused by name. */
_Complex float c; /* error: complex numbers ('_Complex') are not supported */
_Atomic int a; /* error: atomics ('_Atomic') are not supported */
_Thread_local int t; /* error: threads ('_Thread_local') are not supported */
_Alignas(256) char page[256]; /* error: an alignment other than 1 is not supported */
void early(void) __attribute__((constructor)); /* error: the attribute 'constructor' is not supported */

int counted(int n, int a[n++]); /* error: variable-length arrays are not supported */

void f(int n) {
    char text[n]; /* error: variable-length arrays are not supported */
    asm("ld a,%0" : : "r"(n)); /* error: 'asm' with operands is not supported */
    goto *0; /* error: a computed 'goto' is not supported */
    __builtin_alloca(n); /* error: '__builtin_alloca' is not supported */
}
