/* <setjmp.h>: jumps out of nested calls. */
#ifndef _SETJMP_H
#define _SETJMP_H

typedef unsigned char jmp_buf[8];

__attribute__((__returns_twice__)) int __setjmp(void *);
#define setjmp(buffer) __setjmp(buffer)
__attribute__((__noreturn__)) void longjmp(jmp_buf, int);

#endif
