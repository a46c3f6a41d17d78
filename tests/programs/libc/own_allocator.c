/* The library takes its memory from a program's own allocator. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char pool[64];
static size_t used;
static int freed;

void *malloc(size_t size) {
    used += size;
    return pool + used - size;
}
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *data, size_t size) { return memmove(malloc(size), data, size); }
void free(void *data) { freed += data != NULL; }

int main(void) {
    char *first = strdup("abc"), *second = strndup("defg", 2);
    char *third = realloc(second, 3);
    printf("%d %d %s %d\n", (int)(first - pool), (int)(second - pool), third, (int)((char *)calloc(1, 2) - pool));
    free(first);
    printf("%d\n", freed);
    return 0;
}
