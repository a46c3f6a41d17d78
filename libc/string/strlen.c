// The length of a string.
#include <string.h>

size_t strlen(const char* text) {
    const char* p = text;
    while (*p++) {
    }
    return p - text - 1;
}

size_t strnlen(const char* text, size_t most) {
    const char* p = text;
    for (; most && *p; most--) p++;
    return p - text;
}
