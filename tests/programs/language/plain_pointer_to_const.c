/* As in ElfC, a plain pointer may change a const variable. */
#include "check.h"

const int direct = 0, indirect = 1, table[] = {2, 3};

int main(void) {
    const int *view = &indirect;
    int *changer = &direct;
    *changer = 9;
    changer = view;
    *changer = 8;
    ((int *)table)[1] = 7;
    CHECK(direct == 9 && indirect == 8 && table[1] == 7);
    return DONE();
}
