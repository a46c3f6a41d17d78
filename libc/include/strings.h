/* <strings.h>: comparisons that ignore case, which <string.h> declares. */
#include <string.h>
