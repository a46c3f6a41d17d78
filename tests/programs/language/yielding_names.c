/* A program may use the names that ElfC's headers declare beyond ISO C. */
#define timezone 5
typedef char off_t;
#include <stdlib.h>
#include <time.h>
#include "check.h"

#ifndef MAX
#define MAX 100
#endif
enum { O_APPEND = 9, open };
struct int32 { char bytes[6]; };
typedef long ssize_t;
static float read = 1.5f;
static int MIN(int a) { return a + 1; }

static int early(void) { char text[8]; itox(1, text); return text[0]; }
static void itox(int n, char *text) { text[0] = 'a' + n; }

int main(void) {
    int FD_MAX = 3;
    CHECK(timezone == 5 && MAX == 100 && MIN(1) == 2 && FD_MAX == 3 && open == 10);
    CHECK(sizeof(off_t) == 1 && sizeof(struct int32) == 6 && sizeof(ssize_t) == 4 && read == 1.5f);
    CHECK(early() == 'b');
    return DONE();
}
