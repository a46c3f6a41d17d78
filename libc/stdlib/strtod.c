// Text to a floating-point number.
#include <limits.h>
#include <stdlib.h>

#include "scan.h"
#include "text.h"

float strtof(const char* text, char** end) {
    float value = 0;
    __scan_text = __skip_spaces(text);
    __scan_room = UINT_MAX;
    if (__scan_float(&value)) text = __scan_text;
    __scan_text = NULL;
    if (end) *end = (char*)text;
    return value;
}

double strtod(const char* text, char** end) { return strtof(text, end); }
long double strtold(const char* text, char** end) { return strtof(text, end); }
double atof(const char* text) { return strtof(text, NULL); }
