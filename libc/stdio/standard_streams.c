// The three streams that are open at the start.
#include "stream.h"

FILE __standard_input = {0, _FREAD};
FILE __standard_output = {1, _FWRITE};
FILE __standard_error = {2, _FWRITE};

FILE* stdin = &__standard_input;
FILE* stdout = &__standard_output;
FILE* stderr = &__standard_error;
