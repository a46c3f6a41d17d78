// Copying and joining whole strings.
#include <string.h>

char* strcpy(char* to, const char* from) {
    char* out = to;
    while ((*out++ = *from++) != 0) {
    }
    return to;
}

char* stpcpy(char* to, const char* from) {
    while ((*to = *from++) != 0) to++;
    return to;
}

char* strcat(char* to, const char* from) {
    char* end = to;
    while (*end++) {
    }
    strcpy(end - 1, from);
    return to;
}
