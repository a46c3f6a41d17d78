// Finding a string in another.
#include <string.h>

char* strstr(const char* text, const char* wanted) {
    char first = *wanted++;
    if (!first) return (char*)text;
    for (char c; (c = *text++) != 0;) {
        if (c != first) continue;
        const char* b = wanted;
        for (const char* a = text; *b && *a == *b; a++) b++;
        if (!*b) return (char*)text - 1;
    }
    return NULL;
}

char* strnstr(const char* text, const char* wanted, size_t most) {
    size_t length = strlen(wanted);
    if (!length) return (char*)text;
    for (; most >= length && *text; most--, text++) {
        if (*text == *wanted && !strncmp(text, wanted, length)) return (char*)text;
    }
    return NULL;
}
