/* Prints the time with the procedures of clock.lib. */
#include <stdio.h>

char *cstime(void);
const char *greeting(void);

int main(void) {
    printf("%s%s\n", cstime(), greeting());
    return 0;
}
