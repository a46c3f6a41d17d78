/* 2:10: error: cannot find the header 'absent.h' */
#include "absent.h"
