// Buffered reading and writing of files. These functions replace the console-only ones; see stream.h.
#include "file.h"

const bool __has_files = true;

static int fail_stream(FILE* stream, unsigned char error) {
    stream->__flags |= _FERROR;
    return __fail(error);
}

static inline bool is_text(const FILE* stream) { return __TRANSLATES_TEXT && (stream->__flags & __STREAM_TEXT); }

long __file_position(FILE* stream) { return stream->__file->base + (stream->__next - stream->__file->buffer); }

int __finish_writing(FILE* stream) {
    if (!stream->__write_end) return 0;
    stream->__write_end = NULL;
    struct __file* file = stream->__file;
    unsigned char error = __system_write(file, stream->__next - file->buffer);
    if (error) {
        // The bytes are given up, and with them the position that they had reached.
        stream->__next = file->buffer + file->first_changed;
        file->is_loaded = false;
        return fail_stream(stream, error);
    }
    long position = __file_position(stream);
    if (position > file->size) file->size = position;
    return 0;
}

void __move_window(FILE* stream, long position) {
    struct __file* file = stream->__file;
    unsigned char offset = position & (__RECORD_SIZE - 1);
    position -= offset;
    if (position != file->base) file->is_loaded = false;
    file->base = position;
    stream->__next = file->buffer + offset;
    stream->__read_end = NULL;
}

static int load_window(FILE* stream, long position) {
    __move_window(stream, position);
    struct __file* file = stream->__file;
    if (!file->is_loaded && __bytes_in_window(file)) {
        unsigned char error = __system_read(file);
        if (error) return fail_stream(stream, error);
    }
    file->is_loaded = true;
    return 0;
}

// Makes at least one byte ready to read, or returns EOF.
static int start_reading(FILE* stream) {
    if (stream->__next < stream->__read_end) return 0;
    if (__finish_writing(stream) || load_window(stream, __file_position(stream))) return EOF;
    stream->__read_end = stream->__file->buffer + __bytes_in_window(stream->__file);
    if (stream->__next < stream->__read_end) return 0;
    stream->__flags |= _FEOF;
    return EOF;
}

// Makes room for at least one byte, which the caller must then write; or returns EOF.
static int start_writing(FILE* stream) {
    if (stream->__next < stream->__write_end) return 0;
    struct __file* file = stream->__file;
    stream->__flags &= ~__STREAM_PUSHED;
    if (__finish_writing(stream)) return EOF;
    const long target = stream->__flags & __STREAM_APPEND ? file->size : __file_position(stream);
    // No system clears the gap that a seek past the end leaves, so it is written as zeros.
    for (;;) {
        const bool has_gap = target > file->size;
        if (load_window(stream, has_gap ? file->size : target)) return EOF;
        file->first_changed = stream->__next - file->buffer;
        stream->__write_end = file->buffer + __RECORD_SIZE;
        if (!has_gap) return 0;
        for (long gap = target - file->size; gap && stream->__next != stream->__write_end; gap--) *stream->__next++ = 0;
        if (__finish_writing(stream)) return EOF;
    }
}

static int get_slowly(FILE* stream) {
    if (!(stream->__flags & _FREAD)) return fail_stream(stream, EBADF);
    if (!stream->__file) return __device_get(stream);
    if (start_reading(stream)) return EOF;
    unsigned char c = *stream->__next;
    if (is_text(stream) && c == __CONTROL_Z) {
        stream->__flags |= _FEOF;
        return EOF;
    }
    stream->__next++;
    if (is_text(stream) && c == '\r') {
        if (start_reading(stream)) {
            stream->__flags &= ~_FEOF;
        } else if (*stream->__next == '\n') {
            return *stream->__next++;
        }
    }
    return c;
}

int __stream_get(FILE* stream) {
    unsigned char* next = stream->__next;
    if (next >= stream->__read_end || (__TRANSLATES_TEXT && *next <= __CONTROL_Z)) return get_slowly(stream);
    stream->__next = next + 1;
    return *next;
}

static int put_byte(unsigned char c, FILE* stream) {
    if (start_writing(stream)) return EOF;
    *stream->__next++ = c;
    return 0;
}

static int finish_if_unbuffered(FILE* stream) {
    return stream->__flags & __STREAM_UNBUFFERED ? __finish_writing(stream) : 0;
}

static int put_slowly(unsigned char c, FILE* stream) {
    if (!(stream->__flags & _FWRITE)) return fail_stream(stream, EBADF);
    if (!stream->__file) return __device_put(c, stream);
    if (c == '\n' && is_text(stream) && put_byte('\r', stream)) return EOF;
    return put_byte(c, stream) || finish_if_unbuffered(stream) ? EOF : c;
}

int __stream_put(unsigned char c, FILE* stream) {
    unsigned char* next = stream->__next;
    if (next >= stream->__write_end || (__TRANSLATES_TEXT && c == '\n')) return put_slowly(c, stream);
    *next = c;
    stream->__next = next + 1;
    return c;
}

static bool moves_blocks(const FILE* stream, unsigned char direction) {
    return stream->__file && (stream->__flags & direction) && !is_text(stream);
}

// Steps over at most `wanted` of the bytes before `end`, and returns their number.
static unsigned char advance(FILE* stream, const unsigned char* end, size_t wanted) {
    unsigned char count = end - stream->__next;
    if (count > wanted) count = wanted;
    stream->__next += count;
    return count;
}

size_t __stream_read(unsigned char* data, size_t size, FILE* stream) {
    if (!moves_blocks(stream, _FREAD)) return __read_each(data, size, stream);
    size_t done = stream->__flags & __STREAM_PUSHED ? __read_each(data, 1, stream) : 0;
    while (done != size && !start_reading(stream)) {
        const unsigned char* from = stream->__next;
        unsigned char count = advance(stream, stream->__read_end, size - done);
        __builtin_memcpy(data + done, from, count);
        done += count;
    }
    return done;
}

size_t __stream_write(const unsigned char* data, size_t size, FILE* stream) {
    if (!moves_blocks(stream, _FWRITE)) return __write_each(data, size, stream);
    size_t done = 0;
    unsigned char count = 0;  // the last part, which is lost if the window cannot be written
    while (done != size) {
        if (start_writing(stream)) return done - count;
        unsigned char* to = stream->__next;
        count = advance(stream, stream->__write_end, size - done);
        __builtin_memcpy(to, data + done, count);
        done += count;
    }
    return finish_if_unbuffered(stream) ? done - count : done;
}

int __stream_flush(FILE* stream) {
    if (stream) return __finish_writing(stream);
    int result = 0;
    for (unsigned char fd = 0; fd != FOPEN_MAX; fd++) result |= __finish_writing(__streams[fd]);
    return result;
}
