// Open files. A descriptor and its stream are one object with one buffer, so a program may mix the two.
#pragma once

#include <errno.h>

#include "stream.h"

enum { __RECORD_SIZE = 128 };

#if defined(__ELFOS__)
#include "elfos.h"
enum { __TRANSLATES_TEXT = 0, __DIRECTORY_END = '/' };
struct __system_file {
    struct __kernel_file kernel;
    unsigned char sector[512];
    long position;  // the kernel's, or -1 if it is not known
};

static inline void __attach_sector(struct __system_file* system) {
    system->kernel.bytes[4] = (unsigned)system->sector >> 8;
    system->kernel.bytes[5] = (unsigned)system->sector;
}
#elif defined(__CPM__)
enum { __TRANSLATES_TEXT = 1, __DIRECTORY_END = ':' };
struct __system_file {
    unsigned char fcb[36];
};
#else
enum { __TRANSLATES_TEXT = 0, __DIRECTORY_END = '/' };
struct __system_file {
    char unused;
};
#endif

// The buffer is a window on one record, and the stream's __next is the position in it. While the stream reads,
// __read_end is the end of the data there; while it writes, __write_end is the end of the window. Otherwise they
// are null.
struct __file {
    struct __system_file system;
    long base;  // where the window starts
    long size;  // not counting what waits in the buffer
    bool is_loaded;
    bool is_text;
    unsigned char first_changed;    // while the stream writes
    char temporary_name[L_tmpnam];  // a file to remove after closing, or empty
    unsigned char buffer[__RECORD_SIZE];
};

// The layer for each system. Each returns 0 or a value for errno.

// Takes the O_ flags, and sets the size. `file` is zeroed, but for is_text.
unsigned char __system_open(struct __file* file, const char* path, unsigned char flags);
unsigned char __system_read(struct __file* file);                      // fills the window
unsigned char __system_write(struct __file* file, unsigned char end);  // from first_changed up to `end`
unsigned char __system_close(struct __file* file);
unsigned char __system_remove(const char* path);
unsigned char __system_rename(const char* path, const char* name);  // to a free name in the same directory

// The bytes of the window that the file holds.
static inline unsigned char __bytes_in_window(const struct __file* file) {
    long rest = file->size - file->base;
    return rest <= 0 ? 0 : rest < __RECORD_SIZE ? (unsigned char)rest : __RECORD_SIZE;
}

static inline int __fail(unsigned char error) {
    errno = error;
    return -1;
}

extern FILE* const __streams[FOPEN_MAX];  // by descriptor; a closed one has no flags
FILE* __stream_for(int fd);               // null, with errno set, unless it is open

// Opens a file on `stream`, which is closed, or on a free one if that is null.
FILE* __open_stream(FILE* stream, const char* path, unsigned char open_flags, unsigned char stream_flags);
int __close_stream(FILE* stream);

int __finish_writing(FILE* stream);  // 0 or EOF
long __file_position(FILE* stream);
void __move_window(FILE* stream, long position);  // the stream must not be writing

// Whether the file exists, or may exist because there is no memory to find out.
bool __file_may_exist(const char* path);
