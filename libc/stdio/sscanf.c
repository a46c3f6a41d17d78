// Scanning a string.
#include <stdarg.h>
#include <stdio.h>

#include "scan.h"

static int scan_string(const char* text, const char* format, void* arguments) {
    __scan_text = text;
    int assigned = __scan_format(format, arguments);
    __scan_text = NULL;
    return assigned;
}

int vsscanf(const char* text, const char* format, void* arguments) { return scan_string(text, format, arguments); }

int sscanf(const char* text, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return scan_string(text, format, arguments);
}
