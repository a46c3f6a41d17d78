// Copies of strings on the heap.
#include <string.h>

static char* duplicate(const char* text, size_t length) {
    char* copy = malloc(length + 1);
    if (copy) {
        __builtin_memcpy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

char* strdup(const char* text) { return duplicate(text, strlen(text)); }
char* strndup(const char* text, size_t most) { return duplicate(text, strnlen(text, most)); }
