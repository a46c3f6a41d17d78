// Variables, the heap and the stack keep clear of objects at fixed addresses.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__at(0x8000) char low[300];
__at(0xFF00) char high[256];
__at(0x8000) volatile unsigned char alias;
__at(0x8200) int preset[2] = {11, 22};
__at(0x3000) const char label[] = "rom";
char *const where = high + 1;
int plain = 5;

int main(void) {
    memset(low, 1, sizeof low);
    memset(high, 2, sizeof high);
    for (char *block; (block = malloc(2000));) memset(block, 9, 2000);
    printf("%d %d %d %d %d\n", alias, low[299], high[255], preset[0] + preset[1], plain);
    printf("%x %s\n", (unsigned)where, (const char *)0x3000);
}
