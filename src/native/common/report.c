// Messages, and the dots that show progress.
#include "system.h"

enum { MOST_ERRORS = 20, QUIET_STEPS = 16, DOTS_IN_LINE = 50 };

Job *currentJob;

void print(const char *text) {
    while (*text) printCharacter(*text++);
}

void printNumber(unsigned number) {
    char digits[6], *first = digits + 5;
    *first = 0;
    do *--first = '0' + number % 10;
    while (number /= 10);
    print(first);
}

void endProgress(void) {
    if (job.dots) printCharacter('\n');
    job.dots = 0;
}

// A short build is silent.
void showProgress(void) {
    if (++job.progress <= QUIET_STEPS) return;
    if (!job.dots) {
        print(job.source);
        printCharacter(' ');
    }
    printCharacter('.');
    if (++job.dots == DOTS_IN_LINE) endProgress();
}

void giveUp(void) {
    closeOutput();
    endPhase(1);
}

void report(const char *file, unsigned line, const char *subject, const char *cause) {
    endProgress();
    print(file ? file : "elfc");
    if (line) {
        printCharacter(':');
        printNumber(line);
    }
    print(": error: ");
    if (subject) {
        printCharacter('\'');
        print(subject);
        print("' ");
    }
    print(cause);
    printCharacter('\n');
    if (++job.errorCount == MOST_ERRORS) giveUp();
}

void fatal(const char *subject, const char *cause) {
    report(NULL, 0, subject, cause);
    giveUp();
}
