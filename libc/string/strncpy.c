// Copying and joining strings within a bound.
#include <string.h>

char* strncpy(char* to, const char* from, size_t size) {
    char* out = to;
    for (; size && (*out = *from++) != 0; size--) out++;
    for (; size; size--) *out++ = 0;
    return to;
}

char* strncat(char* to, const char* from, size_t most) {
    char* out = to;
    while (*out) out++;
    for (; most && (*out = *from++) != 0; most--) out++;
    *out = 0;
    return to;
}

size_t strlcpy(char* to, const char* from, size_t size) {
    const char* in = from;
    if (size) {
        while (--size && (*to = *in) != 0) to++, in++;
        *to = 0;
    }
    while (*in) in++;
    return in - from;
}

size_t strlcat(char* to, const char* from, size_t size) {
    size_t length = strnlen(to, size);
    return length + strlcpy(to + length, from, size - length);
}

size_t strxfrm(char* to, const char* from, size_t size) { return strlcpy(to, from, size); }
