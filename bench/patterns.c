/* Backtracking wildcard matches, and edit distances by dynamic programming. */
#include "bench.h"

static char names[24][14];
static const char *const patterns[] = {"*a*b*", "?b*c", "*ab?*d", "a*", "*c*c*c*", "*??d?a*"};

static int matches(const char *pattern, const char *name) {
    for (; *pattern; pattern++, name++) {
        if (*pattern == '*') {
            do {
                if (matches(pattern + 1, name)) return 1;
            } while (*name++);
            return 0;
        }
        if (!*name || (*pattern != '?' && *pattern != *name)) return 0;
    }
    return !*name;
}

static int least(int a, int b) { return a < b ? a : b; }

static int edit_distance(const char *a, const char *b) {
    int row[14], i, j;
    for (j = 0; j < 14; j++) row[j] = j;
    for (i = 0; a[i]; i++) {
        int diagonal = row[0]++;
        for (j = 0; b[j]; j++) {
            int above = row[j + 1];
            row[j + 1] = least(diagonal + (a[i] != b[j]), least(above, row[j]) + 1);
            diagonal = above;
        }
    }
    return row[j];
}

int main(void) {
    unsigned i, j, round, matched = 0, edits = 0;
    start_random();
    for (round = 0; round < 8; round++)
        for (i = 0; i < 24; i++) {
            unsigned length = 6 + (next_random() & 7);
            for (j = 0; j < length; j++) names[i][j] = 'a' + (next_random() >> 7 & 3);
            names[i][length] = 0;
            for (j = 0; j < sizeof patterns / sizeof *patterns; j++) matched += matches(patterns[j], names[i]);
        }
    for (i = 0; i < 16; i++)
        for (j = 0; j < i; j++) edits += edit_distance(names[i], names[j]);
    report("matched", matched);
    report("edits", edits);
    return 0;
}
