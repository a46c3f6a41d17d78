// Renaming a file. The systems rename only within a directory, and only to a name that is free.
#include <string.h>

#include "file.h"

static const char* name_in(const char* path) {
    const char* end = strrchr(path, __DIRECTORY_END);
    return end ? end + 1 : path;
}

// Writes the path of `name` in the directory of `neighbour`, if it fits.
static bool place_beside(char path[FILENAME_MAX], const char* neighbour, const char* name) {
    size_t length = name_in(neighbour) - neighbour;
    if (length + strlen(name) >= FILENAME_MAX) return false;
    memcpy(path, neighbour, length);
    strcpy(path + length, name);
    return true;
}

static unsigned char copy_and_remove(const char* from, const char* to) {
    FILE* in = __open_stream(NULL, from, O_RDWR, _FREAD);
    if (!in) return errno;
    FILE* out = __open_stream(NULL, to, O_CREAT | O_TRUNC, _FWRITE);
    bool failed = !out;
    if (out) {
        for (int c; !failed && (c = __stream_get(in)) != EOF;) failed = __stream_put(c, out) == EOF;
        if (__close_stream(out) || in->__flags & _FERROR) failed = true;
    }
    unsigned char error = errno;
    __close_stream(in);
    if (!failed) return __system_remove(from);
    if (out) __system_remove(to);
    return error;
}

static unsigned char move_to_free_name(const char* from, const char* to) {
    size_t length = name_in(from) - from;
    if (name_in(to) == to + length && !memcmp(from, to, length)) return __system_rename(from, to + length);
    return copy_and_remove(from, to);
}

// The source steps aside before the target is removed, since the two paths may name the same file.
static unsigned char replace(const char* from, const char* to) {
    char aside[FILENAME_MAX];
    if (!place_beside(aside, from, "renaming.tmp") || __file_may_exist(aside)) return EACCES;
    unsigned char error = __system_rename(from, name_in(aside));
    if (error) return error;
    __system_remove(to);
    error = __file_may_exist(to) ? EACCES : move_to_free_name(aside, to);
    if (error) __system_rename(aside, name_in(from));
    return error;
}

int rename(const char* from, const char* to) {
    unsigned char error = __file_may_exist(to) ? replace(from, to) : move_to_free_name(from, to);
    return error ? __fail(error) : 0;
}

// The older form keeps the file in its directory.
int _rename(const char* from, const char* name) {
    char to[FILENAME_MAX];
    return name_in(name) == name && place_beside(to, from, name) ? rename(from, to) : __fail(EINVAL);
}
