// megalinker's macros, with a module that is moved into another.
#include <megalinker.h>
#include <stdio.h>

ML_REQUEST_C(north);
ML_REQUEST_C(south);
ML_MOVE_SYMBOLS_TO(south, cellar);

extern const char north_name[], south_name[], cellar_name[];
int north_walk(void);

int visit_south(void) __nonbanked {
    int letter;
    ML_EXECUTE_C(south, letter = south_name[0] + cellar_name[0]);
    return letter;
}

int main(void) __nonbanked {
    uint8_t earlier = ML_LOAD_MODULE_C(north);
    printf("%s %d\n", north_name, north_walk());
    ML_LOAD_SEGMENT_C(ML_SEGMENT_C(south));
    printf("%s %s\n", south_name, cellar_name);
    ML_RESTORE_C(earlier);
    printf("%d %x\n", ML_SEGMENT_C(north) != ML_SEGMENT_C(south), (unsigned)north_name >> 13);
}
