/* ElfC's struct spellings of the 32-bit types. */
#include <math32.h>
#include "check.h"

struct int32 { unsigned int low; unsigned int high; };
typedef struct int32 int32_t;

struct int32 fixed[] = {{0x5678, 0x1234}, {-1, -1}};
float one = {0, 0x3F80};
static long made(void) { return 0x10002; }

int main(void) {
    unsigned half = 7;
    int32_t value = {half, half + 1}, *pointer = &value;
    unsigned *high = &value.high;
    CHECK(fixed[0] == 0x12345678 && fixed[1] == -1 && one == 1.0 && one.high == 0x3F80);
    CHECK(value == 0x80007 && pointer->low == 7 && made().high == 1 && made().low == 2 && (-one).high == 0xBF80);
    pointer->low++;
    *high = 0xFFFF;
    CHECK(value == -65528);
    return DONE();
}
