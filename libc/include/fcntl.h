/* <fcntl.h>: open and its flags, which <stdlib.h> declares. */
#include <stdlib.h>
