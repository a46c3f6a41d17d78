// Files by number, straight from the Elf/OS kernel. File 0 is the output.
#include <stddef.h>

#include "elfos.h"

// The standard headers would take two kilobytes of the symbol table.
int putchar(int), strcmp(const char *, const char *);
size_t strlen(const char *);
char *strcpy(char *, const char *), *strchr(const char *, int);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
void exit(int);

static struct {
    struct __kernel_file record;
    char sector[512];
} files[MAX_FILES];

// Opens a file for reading, or creates file 0 as an executable. Gives 0 if that fails.
static int fileOpen(int file, const char *path) {
    unsigned char *record = files[file].record.bytes;
    unsigned sector = (unsigned)files[file].sector;
    memset(record, 0, sizeof(struct __kernel_file));
    record[4] = sector >> 8;
    record[5] = sector;
    return !__elfos_open(&files[file].record, path, file ? 0 : 9);
}

static int fileRead(int file, void *to, int count) { return __elfos_read(&files[file].record, to, count); }
static int fileWrite(void *from, int count) { return __elfos_write(&files[0].record, from, count); }
static void fileSeek(int file, unsigned position) { __elfos_seek(&files[file].record, position); }
static int fileClose(int file) { return !__elfos_close(&files[file].record); }
static void fileDelete(const char *path) { __elfos_delete(path); }
