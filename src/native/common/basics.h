// The 1802's own types, for values that must wrap in the same way where the compiler runs on a PC.
#ifndef BASICS_H
#define BASICS_H

#if '\377' < 0
#error char must be unsigned
#endif

typedef unsigned char Byte;
typedef unsigned short Word;

#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_NAME_PART(c) ((c) >= 'a' ? (c) <= 'z' : (c) >= 'A' ? (c) <= 'Z' || (c) == '_' : IS_DIGIT(c))

#endif
