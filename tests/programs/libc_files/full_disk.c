/* A failed write is reported by the call that meets it, by fclose, and at exit. This disk takes nothing. */
#include <errno.h>
#include <stdio.h>

int __elfos_write(void* file, const void* buffer, unsigned count) { return -1; }

int main(void) {
    static char block[300];
    FILE* file = fopen("a.txt", "w");
    printf("%u", fwrite(block, 1, sizeof block, file));
    printf(" %d %d", ferror(file) != 0, errno == EIO);
    printf(" %d", write(fileno(file), block, 1));
    printf(" %d", fprintf(file, "%200d", 1));
    printf(" %d\n", fclose(file));
    fputs("left open", fopen("b.txt", "w"));
    return 0;
}
