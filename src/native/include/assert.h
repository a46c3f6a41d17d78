#include <stdio.h>
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : \
    (printf("Assertion failed in file %s, line %d, function %s\n", __FILE__, __LINE__, __FUNCTION__), exit(134)))
#endif
