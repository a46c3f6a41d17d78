// A bare board has no command line.
#include "arguments.h"

char* __program_name(void) { return ""; }
char* __command_tail(void) { return ""; }
