#include <string.h>
static int count = 1;
int even(int n);
char text[4];
int odd(int n) {
    static unsigned char calls;
    long twice = 2L * n;
    calls++;
    return n ? even(n - 1) + count - 1 : (int)twice;
}
static void endless(int n) {
    endless(n + 1);
    count++;
}
int main(void) {
    int left = 2;
    while (left) {
        switch (left--) {
        case 2:
            strcpy(text, "hi");
            break;
        default:
            odd(3);
        }
    }
    for (left = 0; left < 2; left++) count += 255;
    endless(0);
}
