// Finding a character in a string.
#include <string.h>

char* strchr(const char* text, int wanted) {
    for (char c; (c = *text) != 0; text++) {
        if (c == (char)wanted) return (char*)text;
    }
    return (char)wanted ? NULL : (char*)text;
}

char* strrchr(const char* text, int wanted) {
    const char* last = NULL;
    for (;; text++) {
        char c = *text;
        if (c == (char)wanted) last = text;
        if (!c) return (char*)last;
    }
}
