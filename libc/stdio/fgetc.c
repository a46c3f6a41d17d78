// Reading one character.
#include "stream.h"

__attribute__((weak)) int __device_get(FILE* stream) { return __console_get(stream); }
__attribute__((weak)) int __stream_get(FILE* stream) { return __device_get(stream); }

// The test of the flag goes away unless ungetc is linked.
__attribute__((weak)) const bool __has_ungetc = false;

int fgetc(FILE* stream) {
    if (__has_ungetc && stream->__flags & __STREAM_PUSHED) {
        stream->__flags &= ~__STREAM_PUSHED;
        return stream->__pushed;
    }
    return __stream_get(stream);
}

int getc(FILE* stream) { return fgetc(stream); }

int __get_edited(FILE* stream) {
    if (stream == &__standard_input && !stream->__file &&
        (stream->__flags & (_FREAD | _FEOF | __STREAM_PUSHED)) == _FREAD)
        __console_read_line();
    return fgetc(stream);
}
