/* elfc's keywords, as macros that Clang can read. The file that `elfc --clangd` writes includes this one. */
#pragma clang system_header

#define __CLANGD__ 1

/* The installed headers define this otherwise, so that a program can have its own version of one of their names. */
#define __ELFC_NAME(name) name

#define __sfr volatile unsigned char
#define __at(address)
#define __banked
#define __nonbanked
#define __critical
#define __naked
#define __reentrant
#define __smallc
#define __z88dk_callee
#define __z88dk_fastcall
#define __sdcccall(number)
#define __preserves_regs(...)
#define __routine(registers)

#define __FUNCTION__ "function"
#define __builtin_stack_pointer() __builtin_frame_address(0)

/* A number in parentheses is optional. Without one `_Noreturn` remains, which Clang can pass over after parameters. */
#define __interrupt _Noreturn
#define _Noreturn(number)

/* Clang skips the arguments of an unknown __declspec, and an attribute may stand wherever assembly does. In
   `__asm("text")` the parentheses end it at once. */
#define __asm __attribute__((__elfc_assembly(sizeof(int __declspec(__elfc_text(__elfc_end_of_assembly
#define __elfc_end_of_assembly(...) __endasm
#define __endasm ))))))
