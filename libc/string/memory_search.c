// Comparing and searching memory.
#include <string.h>

#include "text.h"

int memcmp(const void* left, const void* right, size_t size) {
    for (const unsigned char *a = left, *b = right; size; size--, b++) {
        unsigned char c = *a++, difference = c - *b;
        if (difference) return __full_difference(c, difference);
    }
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
