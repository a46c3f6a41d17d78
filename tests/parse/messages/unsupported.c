/* A feature that is not built is refused by name. */
_Complex float c; /* error: complex numbers ('_Complex') are not supported */
_Atomic int a; /* error: atomics ('_Atomic') are not supported */
_Thread_local int t; /* error: threads ('_Thread_local') are not supported */
_Alignas(512) char pages[512]; /* error: an alignment other than a power of two up to 256 is not supported */
struct member { _Alignas(4) char c; }; /* error: an alignment above 1 is supported only for a static variable */
struct whole { char c; } __attribute__((aligned(2))); /* error: an alignment above 1 is supported only for a static variable */
typedef int wide __attribute__((aligned(2))); /* error: an alignment above 1 is supported only for a static variable */
void __fastcall__ quick(void); /* error: '__fastcall__' is not supported */
union either { int i; char c; };
void early(void) __attribute__((constructor)); /* error: the attribute 'constructor' is not supported */

int counted(int n, int a[n++]); /* error: variable-length arrays are not supported */

void f(int n) {
    char text[n]; /* error: variable-length arrays are not supported */
    asm("ld a,%0" : : "r"(n)); /* error: 'asm' with operands is not supported */
    asm("lda %v", n); /* error: 'asm' with operands is not supported */
    _Alignas(2) char local; /* error: an alignment above 1 is supported only for a static variable */
    (union either)n; /* error: a cast to a union is not supported */
    goto *0; /* error: a computed 'goto' is not supported */
    __builtin_alloca(n); /* error: '__builtin_alloca' is not supported */
}
