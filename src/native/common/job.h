// What every phase of the compiler shares: the job, files, memory and messages.
// Each phase is a program of its own, which is read over the one before. Only the job and files pass between them.
#ifndef JOB_H
#define JOB_H

#ifdef __ELFOS__
enum { ALIGNMENT = 1, FILE_BYTES = 542 };
#undef NULL
#define NULL ((void *)0)
// The standard headers would cost every phase time and room in its tables.
unsigned strlen(const char *);
int strcmp(const char *, const char *);
char *strcpy(char *, const char *);
char *strchr(const char *, int);
void *memcpy(void *, const void *, unsigned);
void *memmove(void *, const void *, unsigned);
void *memset(void *, int, unsigned);
int memcmp(const void *, const void *, unsigned);
int _systime(char *);
#define readClock _systime  // month, day, year - 1972, hour, minute, second
#else
#include <string.h>
int readClock(char *six);
enum { ALIGNMENT = 8, FILE_BYTES = 8 };
#endif

enum { MAX_PATH = 64, MAX_COMMAND = 128, BLOCK_BYTES = 512 };

// In the order in which they run, and lie in the executable.
enum { DRIVER, PREPROCESS, PARSE, ASSEMBLE, LINK, PHASE_COUNT };

typedef struct {
    // For the phases that compile one source.
    char source[MAX_PATH];
    char tokenPath[16], codePath[16];
    char includeFolder[MAX_PATH];    // has the libraries too; it ends in '/'
    char defines[MAX_COMMAND + 12];  // "NAME=value\0NAME\0\0"
    char entry[34];                  // under -L, the C name of the function; else ""
    unsigned char printsMacros, errorCount;
    unsigned char hasText, hasAsm;  // whether the source has assembly text; and the word `asm`
    unsigned preludeAt, namesAt, nameCount, labelCount;
    unsigned tableUsed, tableSize;  // each phase sets them at its end, and -v prints them

    // For the driver and the linker.
    char inputs[MAX_COMMAND];  // "a.c\0b.prg\0\0"
    char output[MAX_PATH];
    char draft[MAX_PATH];  // what the last phase writes; the driver then gives it its name
    unsigned char goal, usesElfio, isVerbose, hasFailed;
    unsigned char phase, lastPhase, inputsDone;
    unsigned char isCutShort;  // a phase has started, and has not reached its end
    unsigned progress;
    unsigned char dots;  // on the line that shows it
} Job;

extern Job *currentJob;
#define job (*currentJob)

// An object that is made only to be linked is a temporary file, which is named by the source's place among the inputs.
void nameTemporaryObject(char *path, int input);
int hasSuffix(const char *path, const char *suffix);  // in either case
int isSource(const char *path);
const char *nameIn(const char *path);  // what follows its directory

typedef struct {
    int words[FILE_BYTES / sizeof(int)];
} File;

// A failure is fatal, unless there is a result to tell of it.
int fileOpen(File *file, const char *path);  // to read; 0 if it cannot be
void fileCreate(File *file, const char *path);  // one at a time
void fileCreateExecutable(File *file, const char *path);
int fileRead(File *file, void *to, int count);  // the bytes read, which are fewer only at the end
void fileWrite(File *file, const void *from, int count);
void fileSeek(File *file, unsigned position);  // these two only in a file that is read, and not past its end
void fileSeekBlock(File *file, unsigned block);
void fileClose(File *file);

// All the RAM that the phase's code, variables and stack leave. It is not cleared.
char *freeStart(void);
char *freeEnd(void);

void printCharacter(int character);
void print(const char *text);
void printNumber(unsigned number);
void endProgress(void);  // call it before printing anything but a report
void showProgress(void);
// Prints "file:line: error: 'subject' cause", and gives up after the twentieth. `file` and `subject` may be NULL,
// and `line` 0.
void report(const char *file, unsigned line, const char *subject, const char *cause);
void fatal(const char *subject, const char *cause);  // reports, without a place, and gives up
void giveUp(void);                                   // ends the phase as failed

#endif
