// Files, memory and the change of phase under Elf/OS and Mini/DOS.
#include "plain_files.h"
#include "resident.h"
#include "system.h"

int putchar(int);
void exit(int);

enum { STACK_BYTES = 1024, PARSER_STACK_BYTES = 1024 };

Resident *resident;
static File *output;
static char *memoryStart, *memoryEnd;

int fileOpen(File *file, const char *path) { return __plain_open(file, path); }

static void create(File *file, const char *path, int isExecutable) {
    int result = __plain_create(file, path, isExecutable);
    if (result == PLAIN_DISK_FULL) fatal(NULL, "the disk is full");
    if (result != PLAIN_DONE) fatal(path, "cannot be created");
    output = file;
}

void fileCreate(File *file, const char *path) { create(file, path, 0); }
void fileCreateExecutable(File *file, const char *path) { create(file, path, 1); }

static void checkDisk(int result) {
    if (result != PLAIN_DONE) fatal(NULL, result == PLAIN_DISK_FULL ? "the disk is full" : "the disk has failed");
}

int fileRead(File *file, void *to, int count) {
    if ((count = __plain_read(file, to, count)) < 0) checkDisk(PLAIN_FAILED);
    return count;
}

void fileWrite(File *file, const void *from, int count) { checkDisk(__plain_write(file, from, count)); }
void fileSeek(File *file, unsigned position) { checkDisk(__plain_seek(file, 0, position)); }
void fileSeekBlock(File *file, unsigned block) { checkDisk(__plain_seek(file, block >> 7, block << 9)); }

void fileClose(File *file) {
    if (file == output) output = NULL;
    checkDisk(__plain_close(file));
}

void closeOutput(void) {
    if (output) __plain_close(output);
}

char *freeStart(void) { return memoryStart; }
char *freeEnd(void) { return memoryEnd; }
void printCharacter(int character) { putchar(character); }

void startPhase(void) {
    resident = (Resident *)(*(volatile unsigned char *)LOADER_PAGE_AT << 8);
    currentJob = &resident->state;
    if (!resident->loader[AT_HAS_STARTED]) memset(currentJob, 0, sizeof(Job));
    resident->loader[AT_HAS_STARTED] = 1;
    memoryStart = __take_memory(job.phase == PARSE ? PARSER_STACK_BYTES : STACK_BYTES, &memoryEnd);
}

void runNext(int phase) { resident->loader[AT_NEXT] = phase == PHASE_COUNT ? 0 : AT_DIRECTORY + phase * ENTRY_BYTES; }
void endPhase(int status) { exit(status); }
