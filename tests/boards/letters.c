// The source of letters.rel, which `sdcc -mz80 -c letters.c` of SDCC 4.2 made.
int step = 5;
char buffer[3];
const char letters[] = "ab";

char next(char index) {
    static char offset = 3;
    const char letter = letters[index] + offset;
    offset += step;
    buffer[0] = (char)(int)buffer;
    buffer[1] = (int)buffer >> 8;
    return **(char **)buffer == buffer[0] ? letter : '?';
}
