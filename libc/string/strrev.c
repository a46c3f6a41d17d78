// Reversing and trimming a string in place.
#include <string.h>

#include "text.h"

char* strrev(char* text) {
    size_t length = strlen(text);
    char *left = text, *right = text + length;
    for (size_t pairs = length / 2; pairs; pairs--) {
        char c = *--right;
        *right = *left;
        *left++ = c;
    }
    return text;
}

char* strim(char* text) {
    const char* in = __skip_spaces(text);
    char* end = text;
    while ((*end = *in++) != 0) end++;
    while (end != text && __is_space(end[-1])) end--;
    *end = 0;
    return text;
}
