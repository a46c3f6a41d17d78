// Installs the files that follow this program in its own executable. It is built by the cross-compiler.
// They start at a block, with the signature. Each is a line "SIZE PATH" and its bytes, and an empty line ends them.
// All are unpacked under other names first, so that a failure leaves an older installation as it was.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum Step { UNPACK, RENAME, DISCARD };

static const char signature[] = "elfc archive\n";
static int archive;
static long firstFile;
static char buffer[4096];

static void walk(enum Step step);

static void fail(const char *path, const char *cause) {
    printf("setup: error: '%s' %s\n", path, cause);
    if (firstFile) walk(DISCARD);
    exit(1);
}

static void failToWrite(const char *path) {
    fail(path, errno == ENOSPC ? "does not fit, since the disk is full" : "cannot be written");
}

static void makeDirectories(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, 0777);
    }
}

static void unpack(char *draft, const char *path, long size) {
    puts(path);
    makeDirectories(draft);
    const int file = open(draft, O_CREAT | O_TRUNC | (strncmp(path, "/bin/", 5) ? 0 : O_EXECUTE));
    if (file < 0) failToWrite(path);
    for (int count; size; size -= count) {
        count = size < sizeof buffer ? size : sizeof buffer;
        if (read(archive, buffer, count) != count || write(file, buffer, count) != count) {
            close(file);
            failToWrite(path);
        }
    }
    if (close(file)) failToWrite(path);
}

// Gives its length, or -1 if the file ends first.
static int readLine(char *line, int size) {
    for (int length = 0; length < size && read(archive, line + length, 1) == 1; length++) {
        if (line[length] != '\n') continue;
        line[length] = 0;
        return length;
    }
    return -1;
}

static void walk(enum Step step) {
    char line[48], draft[48];
    long position = firstFile;
    for (int number = 0, length; lseek(archive, position, SEEK_SET), (length = readLine(line, sizeof line)) > 0;) {
        const char *path = strchr(line, ' ') + 1;
        const long size = atol(line);
        strcpy(draft, path);
        sprintf(strrchr(draft, '/'), "/new-%d.tmp", number++);
        if (step == UNPACK) unpack(draft, path, size);
        if (step == RENAME && rename(draft, path)) failToWrite(path);
        if (step == DISCARD) unlink(draft);
        position += length + 1 + size;
    }
}

static int isWhole(long position) {
    char line[48];
    int length;
    while (lseek(archive, position, SEEK_SET), (length = readLine(line, sizeof line)) > 0)
        position += length + 1 + atol(line);
    return length == 0;
}

static int findsFiles(const char *path) {
    enum { BLOCK = 512, LENGTH = sizeof signature - 1 };
    if ((archive = open(path, O_RDONLY)) < 0) return 0;
    for (long position = LENGTH; read(archive, buffer, BLOCK) == BLOCK; position += BLOCK) {
        if (memcmp(buffer, signature, LENGTH)) continue;
        if (!isWhole(position)) fail(path, "is cut short; send it again");
        firstFile = position;
        return 1;
    }
    close(archive);
    return 0;
}

int main(int count, char **arguments) {
    const char *command = *arguments[0] ? arguments[0] : "elfc-setup";
    static const char *const forms[] = {"%s", "%s.elfos", "/bin/%s"};
    char path[FILENAME_MAX + 8];
    for (int form = 0; sprintf(path, forms[form], command), !findsFiles(path);) {
        if (++form == sizeof forms / sizeof *forms) fail(command, "cannot be read");
    }
    walk(UNPACK);
    walk(RENAME);
    puts("Installed.");
    return 0;
}
