// Comparing strings.
#include <string.h>

int strcmp(const char* a, const char* b) {
    for (; *a == *b; a++, b++) {
        if (!*a) return 0;
    }
    return *a - *b;
}

int strncmp(const char* a, const char* b, size_t most) {
    for (; most; most--, a++, b++) {
        if (*a != *b) return *a - *b;
        if (!*a) break;
    }
    return 0;
}

int strcoll(const char* a, const char* b) { return strcmp(a, b); }
