// The way from the start-up code to main, and out again.
#include <stdlib.h>

int main(void);

__attribute__((weak)) void _init(void) {}
__attribute__((weak)) int __call_main(void) { return main(); }
__attribute__((noreturn)) void __start(void) {
    _init();
    exit(__call_main());
}
