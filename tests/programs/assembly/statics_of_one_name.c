/* Each file's text has its own labels and macros, and means that file's statics. */
#include <stdio.h>

#include "parts/set_value.h"

int other(void);

int main(void) {
    SET_VALUE("11");
    int second = other();
    printf("%d %d\n", value, second);
    return 0;
}
