// ElfC's way to the kernel's records of open files, for assembly code.
#include "file.h"

// The kernel is brought up to date, and its position is not trusted afterwards.
int _fildes(int fd) {
    FILE* stream = __stream_for(fd);
    if (!stream || !stream->__file || __finish_writing(stream)) return -1;
    struct __file* file = stream->__file;
    if (__file_position(stream) <= file->size) __elfos_seek(&file->system.kernel, __file_position(stream));
    file->system.position = -1;
    file->is_loaded = false;
    stream->__read_end = NULL;
    return (int)&file->system;
}

int _fdinit(void) {
    struct __system_file* system = calloc(1, FD_SIZE);
    if (!system) return -1;
    __attach_sector(system);
    return (int)system;
}
