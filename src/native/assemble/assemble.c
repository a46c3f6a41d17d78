// The third phase: from the code file to an object. It gives labels their addresses, and assembles the text of `asm`
// and #pragma. The file is read until the addresses stay the same, and then once for each section that is written.
// clang-format off
#include "job.h"
#include "object_out.h"
#include "basics.h"
#include "code.h"
#include "tokens.h"
#include "pool.c"
#include "reader.c"
#include "wide.c"
#include "labels.c"
#include "asm_values.c"
#include "instructions.c"
#include "asm_statements.c"
#include "asm_lines.c"
// clang-format on

enum { MAX_PASSES = 12, CALL = 0xD4, LONG_BRANCH = 0xC0 };

static Label *entry;  // the function that a library object is named after

static Label *getLabel(void) { return labels + getWord(); }

static void outputCall(const char *routine) {
    outputByte(CALL);
    outputReference(WORD_BIG, symbolNamed(routine)->label, 0);
}

static void takeRecord(Byte record) {
    Label *label = record >= R_LABEL && record <= R_ZEROED ? getLabel() : NULL;
    switch (record) {
    case R_ESCAPE: outputByte(ESCAPE); break;
    case R_CODE: section = IN_CODE; break;
    case R_STRINGS: section = IN_STRINGS; break;
    case R_LABEL: setLabel(label, section, sizes[section]); break;
    case R_PUBLIC: label->state |= IS_PUBLIC; break;
    case R_ADDRESS: outputReference(WORD_LITTLE, label, 0); break;
    case R_OFFSET: outputReference(WORD_LITTLE, label, getWord()); break;
    case R_SET: setLabel(label, ABSOLUTE, getWord()); break;
    case R_ZEROED:
        setLabel(label, IN_ZEROED, sizes[IN_ZEROED]);
        grow(IN_ZEROED, getWord());
        break;
    case R_ZEROS: outputFill(0, getWord()); break;
    case R_ENTER: outputCall("__bytecode1"); break;
    case R_RESUME: outputCall("__bytecode1_resume"); break;
    default: assembleRecordedText();
    }
}

// Writes one section, or none if that is UNKNOWN.
static void readCode(Byte written) {
    Byte record;
    startPass(written);
    startText();
    seekInput(0);
    if (entry) {
        outputByte(LONG_BRANCH);
        outputReference(WORD_BIG, entry, 0);
    }
    for (;;) {
        Byte *end;
        if (inputNext == inputEnd) fillInput();
        for (end = inputNext; end != inputEnd && *end != ESCAPE;) end++;
        if (end != inputNext) outputBytes(inputNext, end - inputNext);
        if ((inputNext = end) == inputEnd) continue;
        inputNext++;
        if ((record = getByte()) == R_END) break;
        takeRecord(record);
    }
    showProgress();
}

// Without assembly text, one pass is enough.
static void placeLabels(void) {
    do {
        if (pass == MAX_PASSES) stop("has assembly text whose labels do not settle");
        readCode(UNKNOWN);
        if (!hasChanged && hasFarBranch && !countsBytes && !widensBranches) hasChanged = widensBranches = 1;
    } while (hasText && hasChanged);
    codeSize = sizes[IN_CODE];
}

void assemble(void) {
    int needsAllNames = job.hasText || *job.entry;
    startPool();
    allocateLabels();
    if (needsAllNames) loadNames(1);
    if (*job.entry) entry = labelOfCName(job.entry);
    openInput(job.codePath);
    placeLabels();
    if (!needsAllNames) {
        fileClose(&input);
        loadNames(0);
        openInput(job.codePath);
    }
    if (*job.entry && !(entry && sectionOf(entry) == IN_CODE && entry->state & IS_PUBLIC))
        fatal(job.entry, "must be a public function of the file");
    beginObject(codeSize + sizes[IN_STRINGS], sizes[IN_ZEROED], wantsPage);
    declareNames(entry);
    writeLinkLines();
    readCode(IN_CODE);
    if (job.errorCount) giveUp();
    if (sizes[IN_STRINGS]) readCode(IN_STRINGS);
    endObject();
    fileClose(&input);
    finishPool();
}
