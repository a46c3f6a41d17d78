// The command line on Elf/OS.
#include "arguments.h"
#include "elfos.h"

#define KERNEL_LINE ((char*)0x0080)

// A shell may keep the line somewhere else, and then the name is not known.
char* __program_name(void) {
    if ((unsigned)(__command_line - KERNEL_LINE) > __COMMAND_LINE_MAX) return "";
    char* name = KERNEL_LINE;
    while (*name == ' ') name++;
    return name;
}

char* __command_tail(void) { return __command_line; }
