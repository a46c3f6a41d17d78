// The last error.
#include <errno.h>

int errno;
