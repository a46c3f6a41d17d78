// Putting one character back.
#include "stream.h"

const bool __has_ungetc = true;

int ungetc(int c, FILE* stream) {
    if (c == EOF || (stream->__flags & (_FREAD | __STREAM_PUSHED)) != _FREAD) return EOF;
    stream->__flags = (stream->__flags & ~_FEOF) | __STREAM_PUSHED;
    return stream->__pushed = c;
}
