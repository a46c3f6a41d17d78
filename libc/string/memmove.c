// Copying memory that may overlap.
#include <string.h>

void* memmove(void* to, const void* from, size_t size) {
    char* out = to;
    const char* in = from;
    if ((size_t)(out - in) < size) {
        out += size;
        in += size;
        do *--out = *--in;
        while (--size);
    } else if ((size_t)(in - out) < size) {
        do *out++ = *in++;
        while (--size);
    } else {
        __builtin_memcpy(to, from, size);
    }
    return to;
}
