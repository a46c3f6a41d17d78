// longjmp, over the runtime's routine.
#include <setjmp.h>

__attribute__((noreturn)) void __longjmp(void* buffer, int nonzero);

void longjmp(jmp_buf buffer, int value) { __longjmp(buffer, value ? value : 1); }
