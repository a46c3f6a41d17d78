// The linker: joins the objects of job.inputs with what they need from the user's libraries and the built-in one.
#include "job.h"
#include "library_format.h"
#include "resident.h"

#include "link_input.c"
#include "link_symbols.c"
#include "link_records.c"
#include "link_survey.c"
#include "link_library.c"
#include "link_layout.c"
#include "link_image.c"

void linkProgram(void) {
    memoryLow = freeStart();
    memoryHigh = freeEnd();
    job.tableSize = memoryLeft();
    job.tableUsed = 0;
    startRecords();
    surveyInputs();
    Symbol *mainSymbol = symbolNamed("Cmain");
    if (!mainSymbol->proc) report(NULL, 0, NULL, "the program has no function 'main'");
    chooseProcs(mainSymbol);
    chooseUnits();
    layOut();
    writeProgram();
}
