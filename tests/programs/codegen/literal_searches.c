// Busy searches of literals and comparisons with them, whose first rounds stand in front of their loops.
#include <stdio.h>
#include <string.h>

static const char* volatile words[] = {"", "w", "while", "whilst", "while2", "if", "i", "\xe9t\xe9"};
static volatile int first = 0;

static int matches_at(const char* text, const char* pattern) {
    int count = 0;
    for (int i = 0; text[i]; i++) {
        int j = 0;
        while (pattern[j] && text[i + j] == pattern[j]) j++;
        count += pattern[j] ? j : 100;
    }
    return count;
}

static int sign(int order) { return (order > 0) - (order < 0); }

int main(void) {
    unsigned short sum = 0;
    for (int round = 0; round < 4; round++) {
        static const char* const marks = "+-*/()<>=,;:!&|^%";
        for (int c = first; c < 256; c++) {
            const char* mark = strchr(marks, c);
            sum = sum * 3 + (mark ? mark - marks + 1 : 0);
            sum = sum * 3 + (strchr(" \t\n", c) != NULL) + 2 * (strchr("", c) != NULL);
        }
        for (int i = 0; i < 8; i++) {
            sum = sum * 3 + sign(strcmp(words[i], "while"));
            sum = sum * 3 + sign(strcmp("if", words[i]));
            sum = sum * 3 + sign(strncmp(words[i], "whilst", 4));
            for (int k = 0; k < 8; k++) sum = sum * 3 + matches_at(words[i], words[k]);
        }
    }
    printf("%u\n", sum);
    return 0;
}
