// Comparing and searching memory.
#include <string.h>

int memcmp(const void* left, const void* right, size_t size) {
    const unsigned char *a = left, *b = right;
    for (; size; size--, a++, b++) {
        if (*a != *b) return *a - *b;
    }
    return 0;
}

void* memchr(const void* block, int byte, size_t size) {
    for (const unsigned char* p = block; size; size--, p++) {
        if (*p == (unsigned char)byte) return (void*)p;
    }
    return NULL;
}
