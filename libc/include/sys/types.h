/* <sys/types.h>: size_t, ssize_t and off_t, which <stdlib.h> declares. */
#include <stdlib.h>
