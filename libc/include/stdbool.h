/* <stdbool.h>: the boolean type. */
#ifndef _STDBOOL_H
#define _STDBOOL_H

#pragma elfc yielding on
#define bool _Bool
#define true 1
#define false 0
#pragma elfc yielding off
#define __bool_true_false_are_defined 1

#endif
