// Enough of <stdbool.h> for the sources that the library shares with the cross-compiler. Programs are refused.
#ifndef __LIBRARY__
#error 'bool' is not supported
#endif
#define bool int
#define true 1
#define false 0
