// Cleared memory from the heap.
#include <stdlib.h>

__attribute__((weak)) void* calloc(size_t count, size_t size) {
    unsigned long wanted = (unsigned long)count * size;
    size_t total = wanted >> 16 ? (size_t)-1 : (size_t)wanted;
    void* data = malloc(total);
    if (data) __builtin_memset(data, 0, total);
    return data;
}
