// Binary search.
#include <stdlib.h>

void* bsearch(const void* key, const void* array, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    const char* first = array;
    // Halving the bytes along with the count saves a multiplication in each step.
    for (size_t bytes = count * size; count; count >>= 1) {
        if (count & 1) bytes -= size;
        bytes >>= 1;
        const char* middle = first + bytes;
        int order = compare(key, middle);
        if (order < 0) continue;
        if (order == 0) return (void*)middle;
        first = middle + size;
        if (!(count & 1)) bytes -= size;
        count--;
    }
    return NULL;
}
