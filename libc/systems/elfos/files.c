// Opening, closing and naming files on Elf/OS and Mini/DOS, in only those ways that every release gets right.
#include <dirent.h>
#include <string.h>
#include <unistd.h>

#include "disk.h"

enum { O_OPENDIR = 0x0315, O_CHDIR = 0x0324 };

static unsigned char open_kernel(struct __file* file, unsigned char flags) {
    memset(&file->system.kernel, 0, sizeof file->system.kernel);
    __attach_sector(&file->system);
    return __elfos_open(&file->system.kernel, file->path, flags);
}

// Some releases report a failure on closing any file that was not written.
unsigned char __system_close(struct __file* file) {
    bool was_written = file->system.kernel.bytes[__KERNEL_FLAGS] & __KERNEL_WRITTEN;
    return __elfos_close(&file->system.kernel) && was_written ? EIO : 0;
}

// The kernel's truncation keeps the directory entry, with its flags. But the entry gets the new size only if the file
// counts as written, and Mini/DOS leaves a long file two units.
static unsigned char empty(struct __file* file, unsigned char flags) {
    unsigned char* state = file->system.kernel.bytes + __KERNEL_FLAGS;
    const bool becomes_executable = flags & O_EXECUTE && !(*state & __KERNEL_EXECUTABLE);
    __system_close(file);
    if (becomes_executable) __elfos_delete(file->path);
    if (open_kernel(file, O_CREAT | O_TRUNC | (flags & O_EXECUTE))) return EACCES;
    if (__knows_disk()) __cut_second_unit(&file->system.kernel);
    *state |= __KERNEL_WRITTEN;
    file->size = 0;
    return 0;
}

// Why a file that does not exist yet is not to be made, or 0. The directory is null unless the disk is known.
static unsigned char obstacle_to_creating(struct __file* file, struct __kernel_file* directory, unsigned char flags) {
    if (!(flags & O_CREAT)) return ENOENT;
    return directory && !__make_room(&file->system.disk, directory) ? ENOSPC : 0;
}

static unsigned char check_access(struct __file* file, unsigned char flags) {
    unsigned char* state = file->system.kernel.bytes + __KERNEL_FLAGS;
    if (*state & __KERNEL_DIRECTORY && !(flags & O_RDONLY)) return EACCES;
    if (!(*state & (__KERNEL_PROTECTED | __KERNEL_READ_ONLY))) return 0;
    *state |= __KERNEL_READ_ONLY;  // the only flag that the kernels enforce
    return flags & (O_TRUNC | O_APPEND | __O_CHANGES) ? EACCES : 0;
}

// Cuts the file's path back to the first name that is no directory.
static unsigned char why_no_directory(struct __file* file) {
    do {
        char* name = (char*)__name_in(file->path);
        if (name == file->path) return ENOENT;
        name[-1] = 0;
    } while (!__elfos_open_directory(file->path));
    if (!*__name_in(file->path) || open_kernel(file, O_RDONLY)) return ENOENT;
    __system_close(file);
    return ENOTDIR;
}

unsigned char __system_open(struct __file* file, const char* path, unsigned char flags) {
    unsigned char error = __check_path(path);
    if (error) return error == ENOENT ? why_no_directory(file) : error;
    struct __kernel_file* directory = NULL;
    if (flags != O_RDONLY && __knows_disk()) {
        if (!(directory = __elfos_open_directory(path))) return ENOENT;
        if ((error = __survey_disk(&file->system, __drive_of(directory)))) return error;
    }
    const unsigned char obstacle = obstacle_to_creating(file, directory, flags);
    if (open_kernel(file, flags & (obstacle ? O_RDONLY : O_RDONLY | O_CREAT | O_EXECUTE))) {
        if (!obstacle) return EACCES;
        // Mini/DOS opens a directory only for reading, and the name of one must not pass for free.
        if (!(flags & __O_CHANGES) || open_kernel(file, O_RDONLY)) return obstacle;
        __system_close(file);
        return EACCES;
    }
    file->size = __UNKNOWN_SIZE;
    if (!(error = check_access(file, flags))) {
        // The size of a file of one unit costs nothing.
        if (flags & O_APPEND || file->system.kernel.bytes[__KERNEL_FLAGS] & __KERNEL_IN_LAST_UNIT) {
            error = __system_measure(file);
        }
        if (!error) return flags & O_TRUNC && (file->size || flags & O_EXECUTE) ? empty(file, flags) : 0;
    }
    __system_close(file);
    return error;
}

// On a known disk, a descriptor and the sector that it names are all that there is to an open file.
static unsigned char continue_from(struct __file* file, const struct __kernel_file* committed) {
    enum { CHANGED = __KERNEL_BUFFER_CHANGED | __KERNEL_WRITTEN };
    struct __system_file* system = &file->system;
    system->kernel = *committed;
    system->kernel.bytes[__KERNEL_FLAGS] &= ~CHANGED;
    __attach_sector(system);
    return __elfos_read_sector(system->sector, __big_endian(system->kernel.bytes + __KERNEL_SECTOR)) ? EIO : 0;
}

// A descriptor that has failed to come back must not reach the kernel again.
static unsigned char check_resumed(struct __file* file, unsigned char failed) {
    if (!failed) return 0;
    file->is_removed = true;
    return EIO;
}

// Only closing puts the last sector and the size on the disk. Opening again by name is the slower way back, and fails
// after a change of name or directory. Write protection that came after the first opening does not count.
unsigned char __system_commit(struct __file* file) {
    const struct __kernel_file before = file->system.kernel;
    const bool failed = __system_close(file) || (__knows_disk() ? continue_from(file, &before) : open_kernel(file, 0));
    file->system.kernel.bytes[__KERNEL_FLAGS] &= ~__KERNEL_PROTECTED;
    return check_resumed(file, failed);
}

unsigned char __system_refresh(struct __file* file, const struct __file* writer) {
    if (__knows_disk()) return check_resumed(file, continue_from(file, &writer->system.kernel));
    __system_close(file);
    return check_resumed(file, open_kernel(file, 0));
}

unsigned char __system_reopen(struct __file* file) {
    return check_resumed(file, open_kernel(file, 0) || check_access(file, 0) || __system_measure(file));
}

bool __system_is_same(const struct __file* one, const struct __file* other) {
    if (!__knows_disk()) return !strcmp(one->path, other->path);
    return !memcmp(one->system.kernel.bytes + __KERNEL_ENTRY, other->system.kernel.bytes + __KERNEL_ENTRY,
                   __KERNEL_SECTOR - __KERNEL_ENTRY);
}

// O_OPEN cannot tell, since Elf/OS opens some directories as files.
bool __system_is_directory(const char* path) {
    char inside[PATH_MAX + NAME_MAX + 1];
    path = __lasting_path(path);
    const size_t length = strlen(path);
    if (length + 2 > sizeof inside || __check_path(path) || !__kernel_has(O_OPENDIR)) return false;
    memcpy(inside, path, length);
    inside[length] = '/';
    inside[length + 1] = 0;
    return __elfos_open_directory(inside);
}

// An empty string asks for the current directory.
bool __system_has_lost_its_place(void) {
    char path[PATH_MAX];
    *path = 0;
    if (!__kernel_has(O_CHDIR) || !__kernel_has(O_OPENDIR)) return false;
    __elfos_change_directory(path);
    return !__elfos_open_directory(path);
}

unsigned char __system_remove(const char* path) { return __elfos_delete(__lasting_path(path)) ? EACCES : 0; }

// Elf/OS copies the new name into the directory unchecked.
unsigned char __system_rename(const char* path, const char* name) {
    path = __lasting_path(path);
    unsigned char error = __check_path(name);
    if (error || (error = __check_path(path))) return error;
    return __elfos_rename(path, name) ? ENOENT : 0;
}
