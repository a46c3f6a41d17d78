// Always compiled by the cross-compiler, since it is built on the inside of libc.
#include "plain_files.h"

#include <string.h>

#include "disk.h"
#include "heap.h"

static unsigned char *flagsOf(void *file) { return ((struct __kernel_file *)file)->bytes + __KERNEL_FLAGS; }

static bool opens(struct __system_file *file, const char *path, unsigned char flags) {
    memset(&file->kernel, 0, sizeof file->kernel);
    __attach_sector(file);
    return !__elfos_open(&file->kernel, path, flags);
}

int __plain_is_valid(const char *path) { return !__check_path(path); }

int __plain_open(void *file, const char *path) {
    return __plain_is_valid(path) && opens(file, path, 0) && !(*flagsOf(file) & __KERNEL_DIRECTORY);
}

int __plain_is_protected(void *file) { return *flagsOf(file) & (__KERNEL_PROTECTED | __KERNEL_READ_ONLY); }
int __plain_read(void *file, void *to, unsigned count) { return __elfos_read(file, to, count); }
void __plain_delete(const char *path) { __elfos_delete(path); }
int __plain_rename(const char *path, const char *name) { return !__elfos_rename(path, name); }

int __plain_create(void *file, const char *path, int isExecutable) {
    struct __system_file *system = file;
    __elfos_delete(path);
    system->disk.units = system->disk.likely_free = 0;
    if (__knows_disk()) {
        struct __kernel_file *directory = __elfos_open_directory(path);
        if (!directory || __survey_disk(system, __drive_of(directory))) return PLAIN_FAILED;
        if (!__make_room(&system->disk, directory)) return PLAIN_DISK_FULL;
    }
    return opens(system, path, isExecutable ? O_CREAT | O_EXECUTE : O_CREAT) ? PLAIN_DONE : PLAIN_FAILED;
}

// The kernel takes a unit as soon as the last one is full, whether or not there is one.
int __plain_write(void *file, const void *from, unsigned count) {
    struct __system_file *system = file;
    const unsigned inUnit = __word_at(system->kernel.bytes + __KERNEL_POSITION + 2) % __UNIT_SIZE;
    const unsigned char newUnits = (inUnit + count) / __UNIT_SIZE;
    if (newUnits && system->disk.units && !__has_free_units(&system->disk, newUnits)) return PLAIN_DISK_FULL;
    return __elfos_write(file, from, count) == count ? PLAIN_DONE : PLAIN_DISK_FULL;
}

int __plain_seek(void *file, unsigned high, unsigned low) {
    return __elfos_seek(file, (unsigned long)high << 16 | low) ? PLAIN_FAILED : PLAIN_DONE;
}

// Some releases report a failure on closing any file that was not written.
int __plain_close(void *file) {
    const bool wasWritten = *flagsOf(file) & __KERNEL_WRITTEN;
    return __elfos_close(file) && wasWritten ? PLAIN_FAILED : PLAIN_DONE;
}

char *__take_memory(unsigned stackBytes, char **end) {
    char *start = __heap_end, *limit = __main_stack() - stackBytes;
    if (limit > __stack_limit) __grow_heap(limit - __stack_limit);
    *end = __heap_end;
    return start;
}
