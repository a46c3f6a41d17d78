// Files by number on any system with standard C, for quick tests. File 0 is the output.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *files[MAX_FILES];

static int fileOpen(int file, const char *path) { return (files[file] = fopen(path, file ? "rb" : "w+b")) != NULL; }
static int fileRead(int file, void *to, int count) { return fread(to, 1, count, files[file]); }
static int fileWrite(void *from, int count) { return fwrite(from, 1, count, files[0]); }
static void fileSeek(int file, unsigned position) { fseek(files[file], position, SEEK_SET); }
static int fileClose(int file) { return !fclose(files[file]); }
static void fileDelete(const char *path) { remove(path); }
