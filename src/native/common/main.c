// Runs the phase whose function is named by the macro PHASE, and chooses what follows it.
// However a phase ends, the driver comes next, and clears up.
#include "system.h"

void PHASE(void);

static void showTableUse(void) {
    static const char *const names[PHASE_COUNT] = {"", "preprocess", "parse", "assemble", "link"};
    endProgress();
    print(job.source);
    print(": ");
    print(names[job.phase]);
    print(" used ");
    printNumber(job.tableUsed);
    print(" of ");
    printNumber(job.tableSize);
    print(" bytes of tables\n");
}

int main(void) {
    startPhase();
    runNext(DRIVER);
    job.isCutShort = 1;
    PHASE();
    job.isCutShort = 0;
    if (job.isVerbose) showTableUse();
    if (!job.errorCount && job.phase != job.lastPhase) runNext(++job.phase);
    endPhase(0);
    return 0;
}
