// With ROM above RAM, no variable lies at the address of a null pointer.
#pragma output CRT_ORG_CODE = 0x8000
#pragma output CRT_ORG_DATA = 0
#pragma output REGISTER_SP = 0x8000
#include <stdio.h>

char *volatile self = (char *)&self;

int main(void) { puts(self ? "set" : "null"); }
