// pass: fold-prefix-tests
// option: -Os
// lacks: @strncmp
// has: @__compare_start
// prints: 1 0 0 1 1 1
#include <stdio.h>
#include <string.h>
static const char* const words[] = {"print", "pr", "prints", ""};
const char* volatile in = "print";
int main(void) {
    const char* text = in;
    for (int i = 0; i < 4; i++) printf("%d ", i == 1 ? strncmp(text, words[i], strlen(words[i])) : !strncmp(words[i], text, strlen(words[i])));
    printf("%d %d\n", strncmp(text, "pz", 2) < 0, memcmp("pz", text, 2) > 0);
}
