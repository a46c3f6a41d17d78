// The table of streams: opening and closing, also at exit.
#include "exit.h"
#include "file.h"

static FILE opened[FOPEN_MAX - FD_SYS];

FILE* const __streams[FOPEN_MAX] = {&__standard_input, &__standard_output, &__standard_error, opened + 0,
                                    opened + 1,        opened + 2,         opened + 3,        opened + 4};

int _fdtable[FD_MAX] = {-1, -1, -1, -1, -1, -1, -1, -1};  // ElfC's list of the system's records of open files

FILE* __stream_for(int fd) {
    if ((unsigned)fd < FOPEN_MAX && __streams[fd]->__flags) return __streams[fd];
    errno = EBADF;
    return NULL;
}

static struct __file* new_file(void) {
    struct __file* file = malloc(sizeof *file);
    if (file) __builtin_memset(file, 0, sizeof *file);
    return file;
}

FILE* __open_stream(FILE* stream, const char* path, unsigned char open_flags, unsigned char stream_flags) {
    for (unsigned char fd = FD_SYS; !stream; fd++) {
        if (fd == FOPEN_MAX) {
            errno = EMFILE;
            return NULL;
        }
        if (!__streams[fd]->__flags) (stream = __streams[fd])->fd = fd;
    }
    struct __file* file = new_file();
    if (!file) return NULL;
    file->is_text = stream_flags & __STREAM_TEXT;
    unsigned char error = __system_open(file, path, open_flags);
    if (error) {
        free(file);
        errno = error;
        return NULL;
    }
    _fdtable[stream->fd] = (int)&file->system;
    stream->__file = file;
    stream->__flags = stream_flags;
    __move_window(stream, open_flags & O_APPEND ? file->size : 0);
    return stream;
}

int __close_stream(FILE* stream) {
    if (!stream || !stream->__flags) return __fail(EBADF);
    int result = __finish_writing(stream);
    struct __file* file = stream->__file;
    if (file) {
        unsigned char error = __system_close(file);
        if (error) result = __fail(error);
        if (*file->temporary_name) __system_remove(file->temporary_name);
        free(file);
    }
    if (stream->fd >= 0) _fdtable[stream->fd] = -1;
    stream->__flags = 0;
    stream->__file = NULL;
    stream->__read_end = NULL;
    return result;
}

int __close_files(int status) {
    for (unsigned char fd = 0; fd != FOPEN_MAX; fd++) {
        if (__streams[fd]->__file && __close_stream(__streams[fd])) {
            __console_text("Write error\n");
            if (!status) status = EXIT_FAILURE;
        }
    }
    return status;
}

bool __file_may_exist(const char* path) {
    struct __file* file = new_file();
    if (!file) return true;
    bool exists = !__system_open(file, path, O_RDONLY);
    if (exists) __system_close(file);
    free(file);
    return exists;
}
