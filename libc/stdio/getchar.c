// getchar. On a bare board it is the console's driver, and the rest of stdio reads through it.
#include "stream.h"

__attribute__((weak)) int getchar(void) {
#if __HAS_SYSTEM
    return fgetc(stdin);
#else
    return __default_getchar();
#endif
}
