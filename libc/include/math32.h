/* <math32.h>: ElfC's 32-bit arithmetic, under its old and its new names. The types are long and unsigned long. */
#ifndef _MATH32_H
#define _MATH32_H

#include <stdint.h>
#include <stdlib.h>

#pragma elfc yielding on
#pragma elfc bind uint32 unsigned long

long abs32(long);
long neg32(long);
long add32(long, long);
long sub32(long, long);
long mul32(long, long);
long div32(long, long, long *);
int cmp32(long, long);
long shl32(long);
long shr32(long);
long to_int32(int);
char *itoa32(long, char *);
long atoi32(const char *);
long strtoi32(const char *, char **, int);

long absi32(long);
long negi32(long);
long addi32(long, long);
long subi32(long, long);
long muli32(long, long);
long muli32x16(long, int);
long divi32(long, long, long *);
int cmpi32(long, long);
long shli32(long, int);
long shri32(long, int);
long asri32(long, int);
long make_i32(unsigned, unsigned); /* the high half comes first */
long i32_from_int(int);
long i32_from_u32(unsigned long);
int int_from_i32(long);
char *i32toa(long, char *);

unsigned long addu32(unsigned long, unsigned long);
unsigned long subu32(unsigned long, unsigned long);
unsigned long mulu32(unsigned long, unsigned long);
unsigned long mulu32x16(unsigned long, unsigned);
unsigned long divu32(unsigned long, unsigned long, unsigned long *);
int cmpu32(unsigned long, unsigned long);
unsigned long shlu32(unsigned long, int);
unsigned long shru32(unsigned long, int);
unsigned long make_u32(unsigned, unsigned);
unsigned long u32_from_uint(unsigned);
unsigned long u32_from_i32(long);
unsigned uint_from_u32(unsigned long);
char *u32toa(unsigned long, char *);
unsigned long atou32(const char *);
unsigned long strtou32(const char *, char **, int);
#pragma elfc yielding off

#endif
