// Each access to a port happens once, in order.
__sfr __at(1) CONSOLE;
extern __sfr __at 1 KEYS;

int main(void) {
    KEYS;
    for (unsigned char key; (key = KEYS) != '.';) CONSOLE = key + 1;
    CONSOLE = '\r';
    CONSOLE = '\n';
}
