/* Descriptors: their numbers and limit, both forms of lseek, fdopen, and the console. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

int main(void) {
    char text[8] = "";
    int fd = creat("d.dat", O_RDWR), last = 0;

    printf("%d %d", fd, kprintf(fd, "%d-%s", 1802, "elf"));
    printf(" %ld", lseek(fd, -3, SEEK_CUR));
    printf(" %d %s", read(fd, text, 7), text);
    printf(" %d", lseek(fd, 0, 2, SEEK_SET));
    printf(" %c\n", fgetc(fdopen(fd, _FREAD)));
    printf("%d", close(fd));
    printf(" %d", close(fd));
    printf(" %d %d\n", errno == EBADF, read(fd, text, 1));
    while ((fd = open("d.dat", O_RDONLY)) >= 0) last = fd;
    printf("%d %d", last, errno == EMFILE);
    printf(" %d", write(last, "x", 1));
    printf(" %c\n", fgetc(fdopen(last, "r")));
    return write(STDOUT_FILENO, "console\n", 8) != 8;
}
