/* A program's own device is a stream like any other, and its failures reach the caller. */
#include <stdio.h>

static char queue[12];
static int written, taken;

static int put(int c) { return written < (int)sizeof queue ? queue[written++] = c : EOF; }
static int get(void) { return taken < written ? queue[taken++] : EOF; }

int main(void) {
    FILE* device = fdevopen(put, get);
    int a = 0, b = 0;
    printf("%d", fprintf(device, "%d %x", 1802, 255));
    printf(" %d", fscanf(device, "%d %x", &a, &b));
    printf(" %d %d %d\n", a, b, feof(device) != 0);
    printf("%d", fprintf(device, "too long for it"));
    printf(" %d", ferror(device) != 0);
    printf(" %d", fclose(device));
    printf(" %d\n", fgetc(fdevopen(put, NULL)));
    return 0;
}
