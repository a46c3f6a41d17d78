// Binary search.
#include <stdlib.h>

void* bsearch(const void* key, const void* array, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    const char* first = array;
    while (count) {
        size_t half = count >> 1;
        const char* middle = first + half * size;
        int order = compare(key, middle);
        if (order == 0) return (void*)middle;
        if (order > 0) {
            first = middle + size;
            half = count - half - 1;
        }
        count = half;
    }
    return NULL;
}
