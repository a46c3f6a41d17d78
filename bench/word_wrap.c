/* Fills and justifies paragraphs, then counts the distinct words in a hash table. */
#include "bench.h"

#define WIDTH 40

static const char *const syllables[8] = {"ka", "lo", "mine", "tra", "e", "sun", "or", "qui"};
static char source[1500], page[2600];
static struct { const char *text; unsigned char length; unsigned count; } table[512];

static void write_source(void) {
    char *out = source;
    while (out < source + sizeof source - 20) {
        unsigned bits = next_random(), count = 1 + (bits & 1) + (bits >> 1 & 1);
        while (count--) {
            const char *part = syllables[(bits >>= 3) & 7];
            while (*part) *out++ = *part++;
        }
        *out++ = ' ';
    }
    *out = 0;
}

static char *justify(char *out, const char *line, int length, int gaps) {
    int spare = WIDTH - length;
    while (length--) {
        if ((*out++ = *line++) == ' ') {
            int extra = spare / gaps--;
            spare -= extra;
            while (extra--) *out++ = ' ';
        }
    }
    *out++ = '\n';
    return out;
}

static void fill(void) {
    const char *line = source;
    char *out = page;
    while (*line) {
        int i, end = 0, gaps = -1;
        for (i = 0; i <= WIDTH && line[i]; i++)
            if (line[i] == ' ') {
                end = i;
                gaps++;
            }
        out = justify(out, line, end, gaps);
        line += end + 1;
    }
    *out = 0;
}

static int same(const char *a, const char *b, unsigned length) {
    while (length--)
        if (*a++ != *b++) return 0;
    return 1;
}

static unsigned count_words(const char *text) {
    unsigned distinct = 0, i;
    for (i = 0; i < 512; i++) table[i].count = 0;
    while (*text) {
        unsigned length = 0, hash = 0;
        while (text[length] > ' ') hash = hash * 31 + text[length++];
        if (length) {
            for (i = hash & 511; table[i].count; i = (i + 1) & 511)
                if (table[i].length == length && same(table[i].text, text, length)) break;
            if (!table[i].count++) distinct++;
            table[i].text = text;
            table[i].length = length;
        }
        text += length + 1;
    }
    return distinct;
}

int main(void) {
    int round;
    start_random();
    for (round = 0; round < 6; round++) {
        uint16_t sum = 0;
        const char *p;
        write_source();
        fill();
        for (p = page; *p; p++) sum = (sum << 1 | sum >> 15) ^ *p;
        report("page", (uint32_t)count_words(page) << 16 | sum);
    }
    return 0;
}
