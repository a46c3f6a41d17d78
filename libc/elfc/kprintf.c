// Formatted output to a descriptor.
#include <stdarg.h>

#include "file.h"
#include "print.h"

int kprintf(int fd, const char* format, ...) {
    FILE* stream = __stream_for(fd);
    if (!stream) return EOF;
    va_list arguments;
    va_start(arguments, format);
    int count = __print_to_stream(stream, format, arguments);
    return __finish_writing(stream) ? EOF : count;
}
