/* An `asm` without text evaluates each operand once, and passes a numbered input to its output. */
#include <stdio.h>

int main(void) {
    int cells[2] = {3, 4}, index = 0, calls = 0;
    long copy;
    __asm__ volatile("" : "+r"(cells[index++]) : "g"(++calls), "m"(cells) : "memory");
    __asm__("" : "=r"(copy), "=r"(cells[index++]) : "0"(70000), "1"(cells[0] + 6));
    printf("%d %d %d %d %ld\n", cells[0], cells[1], index, calls, copy);
    return 0;
}
