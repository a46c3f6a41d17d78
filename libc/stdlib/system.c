// system. No target can run a command and come back.
#include <stdlib.h>

int system(const char* command) { return command ? -1 : 0; }
