// Removing a file.
#include "file.h"

int remove(const char* path) {
    unsigned char error = __system_remove(path);
    return error ? __fail(error) : 0;
}

int unlink(const char* path) { return remove(path); }
