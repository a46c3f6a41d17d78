/* Prints the line of each check that fails, and at the end how many ran. */
#include <stdio.h>

static int checks_run;

static void check_at(int holds, int line) {
    checks_run++;
    if (!holds) printf("line %d fails\n", line);
}

#define CHECK(condition) check_at(!!(condition), __LINE__)
#define DONE() (printf("%d checks\n", checks_run), 0)
#define HAS_TYPE(value, type) _Generic((value), type: 1, default: 0)
