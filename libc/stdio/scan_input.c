// The input of the scanf family and strtod.
#include <stdio.h>

#include "scan.h"
#include "text.h"

const char* __scan_text;
unsigned __scan_room;
unsigned __scan_count;

__attribute__((weak)) int __scan_stream_peek(void) { return EOF; }
__attribute__((weak)) void __scan_stream_take(void) {}

int __scan_peek(void) {
    if (!__scan_room) return EOF;
    if (!__scan_text) return __scan_stream_peek();
    return *__scan_text ? *__scan_text : EOF;
}

void __scan_take(void) {
    __scan_room--;
    __scan_count++;
    if (__scan_text) {
        __scan_text++;
    } else {
        __scan_stream_take();
    }
}

bool __scan_accept(char lower_case) {
    if (__lower(__scan_peek()) != lower_case) return false;
    __scan_take();
    return true;
}

bool __scan_sign(void) {
    char c = __scan_peek();
    if (c == '-' || c == '+') __scan_take();
    return c == '-';
}
