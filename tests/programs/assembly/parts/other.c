#include "set_value.h"

int other(void) {
    SET_VALUE("22");
    return value;
}
