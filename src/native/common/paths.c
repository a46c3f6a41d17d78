// The parts of a path.
#include "job.h"

void nameTemporaryObject(char *path, int input) {
    strcpy(path, "elfc-00.tmp");
    path[5] += input / 10;
    path[6] += input % 10;
}

int hasSuffix(const char *path, const char *suffix) {
    int start = strlen(path) - strlen(suffix);
    if (start < 1) return 0;
    for (path += start; *path; path++) {
        if ((*path | 0x20) != *suffix++) return 0;
    }
    return 1;
}

int isSource(const char *path) { return hasSuffix(path, ".c"); }

const char *nameIn(const char *path) {
    const char *slash;
    while ((slash = strchr(path, '/'))) path = slash + 1;
    return path;
}
