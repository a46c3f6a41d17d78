// The inside of the scanf family and strtod.
#pragma once

#include <stdbool.h>

#include "format.h"

#define __SCANS(features) (__scan_features & (features))

extern const char* __scan_text;  // the input, or null if that is a stream
extern unsigned __scan_room;     // how many more characters the field may take
extern unsigned __scan_count;    // how many have been taken

int __scan_peek(void);  // the next character; EOF at the end of the input or the field
void __scan_take(void);
bool __scan_accept(char lower_case);  // takes the next character if it is this one, in either case
bool __scan_sign(void);               // takes a sign if there is one, and returns whether it was a minus

// Weak in scan_input.c, so that scanning a string links no stream.
int __scan_stream_peek(void);
void __scan_stream_take(void);

int __scan_format(const char* format, void* const* arguments);

// Returns whether there was a number. For text, __scan_text is left just after it.
bool __scan_float(float* result);
