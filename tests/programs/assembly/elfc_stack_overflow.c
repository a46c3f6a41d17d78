/* Running out of the expression stack ends in a message. */
int deeper(int n) {
    char room[30];
    asm(" gosub s_linc16\n dw 0");
    return deeper(n) + room[0];
}

int main(void) { return deeper(0); }
