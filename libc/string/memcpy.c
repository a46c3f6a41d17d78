// Copying and filling memory, which the code generators do natively.
#include <string.h>

void* memcpy(void* to, const void* from, size_t size) {
    __builtin_memcpy(to, from, size);
    return to;
}

void* memset(void* to, int byte, size_t size) {
    __builtin_memset(to, byte, size);
    return to;
}
