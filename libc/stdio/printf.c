// Formatted output to stdout.
#include <stdarg.h>

#include "print.h"

int vprintf(const char* format, void* arguments) { return __print_format(format, arguments); }

int printf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __print_format(format, arguments);
}
