// Comparing strings.
#include <string.h>

#include "text.h"

int strcmp(const char* a, const char* b) {
    for (unsigned char c; (c = *a++) != 0; b++) {
        unsigned char difference = c - *b;
        if (difference) return __full_difference(c, difference);
    }
    return -*b;
}

int strncmp(const char* a, const char* b, size_t most) {
    for (; most; most--, b++) {
        unsigned char c = *a++;
        if (!c) return -*b;
        unsigned char difference = c - *b;
        if (difference) return __full_difference(c, difference);
    }
    return 0;
}

int strcoll(const char* a, const char* b) { return strcmp(a, b); }
