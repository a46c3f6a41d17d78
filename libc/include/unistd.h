/* <unistd.h>: descriptors, which <stdlib.h> declares. */
#include <stdlib.h>
