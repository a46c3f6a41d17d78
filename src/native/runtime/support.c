// What libc is given when it is built for the native compiler.
#include <stdio.h>

#include "format.h"
#include "heap.h"

// As under ElfC, printf and scanf have no floating-point or wide conversions.
const unsigned __print_features =
    ~(unsigned)(__FORMAT_FLOAT | __FORMAT_HEX_FLOAT | __FORMAT_WIDE | __FORMAT_NESTED);
const unsigned __scan_features = ~(unsigned)(__FORMAT_FLOAT | __FORMAT_WIDE);

// printf for a format without conversions.
int __printf_plain(const char *text) { return fputs(text, stdout); }

// The heap grows towards the expression stack. Each entry of the library that may allocate notes that stack's page.
extern volatile unsigned char __caller_page;

char *__main_stack(void) {
    enum { SPARE_PAGES = 2 };  // so that a program which has used up the heap can still make calls
    return (char *)((__caller_page - SPARE_PAGES) << 8);
}

__attribute__((noreturn)) void __stack_overflow(void);
void __report_overflow(void) { __stack_overflow(); }
