// The output of the printf family.
#include "print.h"
#include "stream.h"

__attribute__((weak)) const unsigned __print_features = ~0u;
__attribute__((weak)) const bool __prints_to_memory = false;

char* __print_cursor;
char* __print_limit;
FILE* __print_stream;
int __print_count;

void __print_char(char c) {
    char* cursor = __print_cursor;
    if (__prints_to_memory && cursor) {
        if (!__print_limit || cursor != __print_limit) {
            *cursor = c;
            __print_cursor = cursor + 1;
        }
    } else if (__stream_put(c, __print_stream ? __print_stream : stdout) < 0 && __PRINTS(__FORMAT_COUNT)) {
        __print_count = -32767;
    }
    if (__PRINTS(__FORMAT_COUNT)) __print_count++;
}

void __print_text(const char* text) {
    for (char c; (c = *text++) != 0;) __print_char(c);
}
