// The versions of fseek, ftell and lseek that ElfC's objects import, whose positions are ints.
#include "file.h"

int __fseek_int(FILE* stream, int offset, int whence) __asm__("fseek");
int __ftell_int(FILE* stream) __asm__("ftell");
int __lseek_int(int fd, int offset, int whence) __asm__("lseek");

// An offset from the start cannot be negative, so it reaches as far as ftell does.
static long widen(int offset, int whence) {
    return whence == SEEK_SET && offset != -1 ? (long)(unsigned)offset : offset;
}

int __fseek_int(FILE* stream, int offset, int whence) { return fseek(stream, widen(offset, whence), whence); }

int __ftell_int(FILE* stream) {
    long position = ftell(stream);
    return position >> 16 ? -1 : (int)position;
}

int __lseek_int(int fd, int offset, int whence) { return lseek(fd, widen(offset, whence), whence); }
