// Scanning a stream. A character is read only when it has to be looked at, so the console never waits needlessly.
#include <stdarg.h>

#include "scan.h"
#include "stream.h"

static FILE* source;
static int next;
static bool has_next;

int __scan_stream_peek(void) {
    if (!has_next) next = __get_edited(source);
    has_next = true;
    return next;
}

void __scan_stream_take(void) { has_next = false; }

static int scan_stream(FILE* stream, const char* format, void* arguments) {
    source = stream;
    has_next = false;
    int assigned = __scan_format(format, arguments);
    if (has_next) ungetc(next, stream);
    return assigned;
}

int vfscanf(FILE* stream, const char* format, void* arguments) { return scan_stream(stream, format, arguments); }
int vscanf(const char* format, void* arguments) { return scan_stream(stdin, format, arguments); }

int fscanf(FILE* stream, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return scan_stream(stream, format, arguments);
}

int scanf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return scan_stream(stdin, format, arguments);
}
