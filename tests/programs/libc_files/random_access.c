/* Random seeks, reads and writes, by stream and by descriptor, agree with a copy in memory. */
#include <stdio.h>
#include <unistd.h>

#include "../libc/seeded.h"

enum { LIMIT = 5000, LONGEST = 300 };
static unsigned char model[LIMIT + LONGEST], data[LONGEST];

int main(void) {
    FILE* file = fopen("data.bin", "w+b");
    unsigned size = 0;
    int wrong = 0;

    for (int step = 0; step < 120; step++) {
        unsigned at = random_below(MIN(size + 200, LIMIT)), count = 1 + random_below(LONGEST), way = random_below(6),
                 done = 0;
        if (step & 1 && size < LIMIT - 200) at = size + random_below(200);
        wrong += fseek(file, at, SEEK_SET) != 0;
        if (way < 3) {
            for (unsigned i = 0; i < count; i++) model[at + i] = data[i] = step + i;
            if (way == 0) done = fwrite(data, 1, count, file);
            if (way == 1) done = write(fileno(file), data, count);
            while (way == 2 && done < count && fputc(data[done], file) == data[done]) done++;
            wrong += done != count;
            size = MAX(size, at + count);
        } else {
            if (way == 3) done = fread(data, 1, count, file);
            if (way == 4) done = read(fileno(file), data, count);
            for (int c; way == 5 && done < count && (c = fgetc(file)) != EOF;) data[done++] = c;
            wrong += done != (at < size ? MIN(count, size - at) : 0) || memcmp(data, model + at, done);
        }
        wrong += ftell(file) != at + done;
    }
    printf("%d wrong, %d %d\n", wrong, size > 4096, fclose(file));

    /* CP/M pads the last record with zeros, as the model is. */
    file = fopen("data.bin", "rb");
    unsigned length = 0;
    for (int c; (c = getc(file)) != EOF;) wrong += c != model[length++];
    fseek(file, 0, SEEK_END);
    printf("%d wrong, %d %d\n", wrong, length - size < 128, ftell(file) == length);
    return 0;
}
