// Comparing and searching memory. Counting in two bytes, one within the other, is quicker than in a word.
#include <string.h>

#include "text.h"

// Of up to 256 bytes each, for a size that is not zero.
static inline unsigned char rounds_for(size_t size) { return ((size - 1) >> 8) + 1; }

int memcmp(const void* left, const void* right, size_t size) {
    const unsigned char *a = left, *b = right;
    if (!size) return 0;
    unsigned char count = size, rounds = rounds_for(size);
    do {
        do {
            unsigned char c = *a++, difference = c - *b;
            if (difference) return __full_difference(c, difference);
            b++;
        } while (--count);
    } while (--rounds);
    return 0;
}

void* memchr(const void* block, int byte, size_t size) {
    for (const unsigned char* p = block; size; size--, p++) {
        if (*p == (unsigned char)byte) return (void*)p;
    }
    return NULL;
}

void* memrchr(const void* block, int byte, size_t size) {
    for (const unsigned char* p = (const unsigned char*)block + size; p != block;) {
        if (*--p == (unsigned char)byte) return (void*)p;
    }
    return NULL;
}
