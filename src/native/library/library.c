// The C library of the self-hosting compiler, which compiles this file into elfc.lib.
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bytecode.h"
#include "elfos.h"

// These are the cross-compiler's own sources.
#define __LIBRARY__
#define inline
#include "rand.c"
#include "strchr.c"
#include "strcpy.c"
#include "strlen.c"
#include "strncpy.c"
#include "strspn.c"
#include "strstr.c"

#include "lib_text.c"
#include "lib_kernel.c"
#include "lib_heap.c"
#include "lib_streams.c"
#include "lib_printf.c"
#include "lib_scanf.c"
#include "lib_start.c"
