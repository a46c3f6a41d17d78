/* A pragma of another compiler is ignored, though its name is also a directive. */
#include <stdio.h>

#pragma align(push, 4)

int main(void) { return puts("built") < 0; }
