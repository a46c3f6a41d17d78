#include <stdio.h>

int twice(int n);
long join(int high, char ignored, int low);
int call_back(void);
extern char message[];

int combine(int a, int b, char c) { return a - b + c; }

int main(void) {
    printf("%d %ld %s %d\n", twice(5), join(2, 'x', 1), message, call_back());
    return 0;
}
