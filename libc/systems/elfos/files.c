// Files on Elf/OS and Mini/DOS, using only those ways of calling the kernel that every release gets right.
#include "file.h"

enum { SIZE_IN_LAST_UNIT = 6, FLAGS = 8 };
enum { READ_ONLY = 0x02, IN_LAST_UNIT = 0x04, WRITTEN = 0x10, DIRECTORY = 0x20 };
enum { UNIT_SIZE = 4096 };

static bool seek(struct __system_file* system, long position) {
    if (position == system->position) return true;
    bool failed = __elfos_seek(&system->kernel, position);
    system->position = failed ? -1 : position;
    return !failed;
}

// Mini/DOS often gets a seek from the end wrong, so this walks to the last allocation unit.
static bool measure(struct __file* file) {
    const unsigned char* bytes = file->system.kernel.bytes;
    for (long position = 0; seek(&file->system, position); position += UNIT_SIZE) {
        if (bytes[FLAGS] & IN_LAST_UNIT) {
            file->size = position + ((unsigned)bytes[SIZE_IN_LAST_UNIT] << 8 | bytes[SIZE_IN_LAST_UNIT + 1]);
            return true;
        }
    }
    return false;
}

unsigned char __system_open(struct __file* file, const char* path, unsigned char flags) {
    struct __system_file* system = &file->system;
    // The kernel's truncation leaves part of the old size.
    if (flags & O_TRUNC && !__elfos_delete(path)) flags |= O_CREAT;
    __attach_sector(system);
    if (__elfos_open(&system->kernel, path, flags & (O_CREAT | O_EXECUTE | O_RDONLY))) {
        return flags & O_CREAT ? EACCES : ENOENT;
    }
    system->position = -1;
    unsigned char error = measure(file) ? 0 : EIO;
    if (!(flags & O_RDONLY) && system->kernel.bytes[FLAGS] & DIRECTORY) error = EACCES;
    if (flags & (O_TRUNC | O_APPEND) && system->kernel.bytes[FLAGS] & READ_ONLY) error = EACCES;
    if (flags & O_TRUNC && file->size) error = EACCES;
    if (error) __elfos_close(&system->kernel);
    return error;
}

static unsigned char account(struct __system_file* system, int moved, unsigned char wanted) {
    if (moved == wanted) {
        system->position += wanted;
        return 0;
    }
    system->position = -1;
    return EIO;
}

unsigned char __system_read(struct __file* file) {
    unsigned char count = __bytes_in_window(file);
    if (!seek(&file->system, file->base)) return EIO;
    return account(&file->system, __elfos_read(&file->system.kernel, file->buffer, count), count);
}

unsigned char __system_write(struct __file* file, unsigned char end) {
    unsigned char first = file->first_changed, count = end - first;
    if (!seek(&file->system, file->base + first)) return EIO;
    return account(&file->system, __elfos_write(&file->system.kernel, file->buffer + first, count), count);
}

// Some releases report a failure on closing any file that was not written.
unsigned char __system_close(struct __file* file) {
    bool was_written = file->system.kernel.bytes[FLAGS] & WRITTEN;
    return __elfos_close(&file->system.kernel) && was_written ? EIO : 0;
}

unsigned char __system_remove(const char* path) { return __elfos_delete(path) ? ENOENT : 0; }
unsigned char __system_rename(const char* path, const char* name) { return __elfos_rename(path, name) ? ENOENT : 0; }
