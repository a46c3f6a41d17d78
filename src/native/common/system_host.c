// Files and memory on a POSIX system, where the compiler runs for quick tests and writes the same bytes.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system.h"

static struct {
    Job state;
    int next;
} *resident;
static _Alignas(ALIGNMENT) char memory[200000];

int fileOpen(File *file, const char *path) { return (file->words[0] = open(path, O_RDONLY)) >= 0; }

void fileCreate(File *file, const char *path) {
    if ((file->words[0] = creat(path, 0666)) < 0) fatal(path, "cannot be created");
}

void fileCreateExecutable(File *file, const char *path) { fileCreate(file, path); }

int fileRead(File *file, void *to, int count) {
    if ((count = read(file->words[0], to, count)) < 0) fatal(NULL, "a file cannot be read");
    return count;
}

void fileWrite(File *file, const void *from, int count) {
    if (write(file->words[0], from, count) != count) fatal(NULL, "the disk is full");
}

void fileSeek(File *file, unsigned position) { lseek(file->words[0], position, SEEK_SET); }
void fileSeekBlock(File *file, unsigned block) { fileSeek(file, block * BLOCK_BYTES); }
void fileClose(File *file) { close(file->words[0]); }

int fileState(const char *path) {
    if (access(path, F_OK)) return FILE_ABSENT;
    return access(path, W_OK) ? FILE_PROTECTED : FILE_REPLACEABLE;
}

int isValidPath(const char *path) { return *path != 0; }
void fileDelete(const char *path) { unlink(path); }

int fileRename(const char *path, const char *name) {
    char target[2 * MAX_PATH];
    snprintf(target, sizeof target, "%.*s%s", (int)(nameIn(path) - path), path, name);
    return !rename(path, target);
}

void closeOutput(void) {}
char *freeStart(void) { return memory; }
char *freeEnd(void) { return memory + sizeof memory; }
void printCharacter(int character) { putchar(character); }

int readClock(char *six) {
    const time_t now = time(NULL);
    const struct tm *date = localtime(&now);
    char bytes[] = {date->tm_mon + 1, date->tm_mday, date->tm_year - 72, date->tm_hour, date->tm_min, date->tm_sec};
    memcpy(six, bytes, sizeof bytes);
    return 1;
}

void startPhase(void) { currentJob = &resident->state; }
void findExecutable(const char *command, char *path) { snprintf(path, MAX_PATH, "%s", command); }
void checkMemory(void) {}
void runNext(int phase) { resident->next = phase; }
void endPhase(int status) { exit(status); }

// The main functions of driver.c and main.c, under the names that native.mk gives them.
int driverMain(int count, char **arguments), phaseMain(void);
void preprocess(void), parse(void), assemble(void), linkProgram(void);

void runPhase(void) {
    void (*const phases[])(void) = {preprocess, parse, assemble, linkProgram};
    phases[job.phase - PREPROCESS]();
}

// Stands for loader.asm. A new process gives each phase its fresh variables.
int main(int count, char **arguments) {
    int status = 0;
    resident = mmap(NULL, sizeof *resident, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int phase; (phase = resident->next) != PHASE_COUNT;) {
        resident->next = PHASE_COUNT;
        if (!fork()) return phase == DRIVER ? driverMain(count, arguments) : phaseMain();
        wait(&status);
        if (!WIFEXITED(status)) return 128 + WTERMSIG(status);
    }
    return WEXITSTATUS(status);
}
