// The command line on CP/M. It can stay where it is, since files have record buffers of their own.
#include "arguments.h"

#define TAIL ((char*)0x0080)

char* __program_name(void) { return ""; }

// The text moves down over its length, which makes room for a terminator.
char* __command_tail(void) {
    char* text = TAIL;
    for (unsigned char left = *text & __COMMAND_LINE_MAX; left; left--, text++) text[0] = text[1];
    *text = 0;
    return TAIL;
}
