// The driver runs first, again after each source, and last. It chooses the next phases, and names what they wrote.
// An output is written as a draft beside its place, so that a failure leaves an older file as it was.
#include "system.h"

#include "library_format.h"
#include "version.h"

#include "options.c"

static File input, archive;

static char *nextInList(char *text) { return text + strlen(text) + 1; }

static char *inputNumbered(int number) {
    char *path = job.inputs;
    while (number--) path = nextInList(path);
    return path;
}

static int joinsInputs(void) { return job.goal >= ARCHIVE; }

static int isHome(const char *prefix, unsigned length) {
    char path[MAX_PATH];
    if (length + sizeof "lib/elfc/" CONSOLE_LIBRARY > MAX_PATH) return 0;
    memcpy(path, prefix, length);
    strcpy(path + length, "lib/elfc/");
    strcpy(job.includeFolder, path);
    strcpy(path + strlen(path), CONSOLE_LIBRARY);
    return fileState(path) != FILE_ABSENT;
}

// lib/elfc lies beside the executable or its bin, or else at the root.
static void findHome(const char *executable) {
    unsigned length = nameIn(executable) - executable;
    if (length >= 4 && !memcmp(executable + length - 4, "bin/", 4) && isHome(executable, length - 4)) return;
    if (!isHome(executable, length) && !isHome("/", 1) && !isHome("//0/", 4))
        fatal("/lib/elfc", "is missing, so the compiler must be installed again");
}

// The output that belongs to `source`, unless -o has named one.
static void nameOutput(char *path, const char *source) {
    char named[MAX_PATH + 8], *dot = named + strlen(source);
    strcpy(named, source);
    while (*dot != '.') dot--;
    strcpy(dot, joinsInputs() ? ".elfos" : ".prg");
    copyPath(path, *job.output ? job.output : named);
}

static void checkOutput(const char *source) {
    char path[MAX_PATH];
    nameOutput(path, source);
    if (!isValidPath(path)) fatal(path, "cannot be created: its name is not allowed, or its directory is missing");
    if (fileState(path) == FILE_PROTECTED) fatal(path, "is write-protected, or a directory");
    if (isSource(path) || hasSuffix(path, ".h")) fatal(path, "would be the output, but is named like a source");
    for (char *other = job.inputs; *other && job.goal != ARCHIVE; other = nextInList(other)) {
        if (!strcmp(other, path)) fatal(path, "is both an input and the output");
    }
}

// All that can be known to fail is refused before the long work starts.
static void checkFiles(void) {
    if (!joinsInputs() && *job.output && *nextInList(job.inputs)) fatal("-o", "cannot name several objects");
    for (char *path = job.inputs; *path; path = nextInList(path)) {
        if (!fileOpen(&input, path)) fatal(path, "cannot be opened");
        fileClose(&input);
        if (!joinsInputs() && !isSource(path)) fatal(path, "is not a source");
        if (job.goal != CHECK && (!joinsInputs() || path == job.inputs)) checkOutput(path);
    }
}

static void start(char **arguments) {
    char executable[MAX_PATH];
    readCommand(arguments + 1);
    checkMemory();
    findExecutable(arguments[0], executable);
    findHome(executable);
    checkFiles();
    strcpy(job.tokenPath, "elfc-text.tmp");
    strcpy(job.codePath, "elfc-code.tmp");
}

static void nameDraft(const char *source) {
    char path[MAX_PATH + 16];
    nameOutput(path, source);
    strcpy(path + (nameIn(path) - path), "elfc-out.tmp");
    copyPath(job.draft, path);
}

static void adoptDraft(const char *source) {
    char path[MAX_PATH];
    nameOutput(path, source);
    fileDelete(path);
    if (!fileRename(job.draft, nameIn(path))) fatal(path, "cannot be replaced");
    *job.draft = 0;
}

static void finish(void) {
    char path[MAX_PATH];
    runNext(PHASE_COUNT);
    endProgress();
    fileDelete(job.tokenPath);
    fileDelete(job.codePath);
    if (*job.draft) fileDelete(job.draft);
    for (int number = 0; number < job.inputsDone && joinsInputs(); number++) {
        nameTemporaryObject(path, number);
        if (isSource(inputNumbered(number))) fileDelete(path);
    }
    endPhase(job.hasFailed);
}

static void runPhases(int first, int last) {
    job.lastPhase = last;
    job.isCutShort = 0;
    runNext(job.phase = first);
    endPhase(0);
}

static void compile(const char *source, int number) {
    strcpy(job.source, source);
    job.hasAsm = 0;
    if (job.goal == PROCEDURE) {
        unsigned length = strlen(nameIn(source)) - 2;
        if (length >= sizeof job.entry) fatal(source, "is too long a name");
        memcpy(job.entry, nameIn(source), length);
        job.entry[length] = 0;
    }
    if (joinsInputs()) nameTemporaryObject(job.draft, number);
    else if (job.goal != CHECK) nameDraft(source);
    runPhases(PREPROCESS, job.goal == CHECK ? PARSE : ASSEMBLE);
}

static void writeArchive(void) {
    char temporary[MAX_PATH];
    int number = 0, count;
    fileCreate(&archive, job.draft);
    for (char *path = job.inputs; *path; path = nextInList(path)) {
        nameTemporaryObject(temporary, number++);
        if (!fileOpen(&input, isSource(path) ? temporary : path)) fatal(path, "cannot be opened");
        char *block = freeStart(), last = '\n';
        for (; (count = fileRead(&input, block, BLOCK_BYTES)); last = block[count - 1])
            fileWrite(&archive, block, count);
        if (last != '\n') fileWrite(&archive, "\n", 1);
        fileClose(&input);
    }
    fileClose(&archive);
}

// Takes up what the phases since the driver's last run have done.
static void collect(void) {
    endProgress();
    if (job.errorCount || job.isCutShort) job.hasFailed = 1;
    if (job.isCutShort) finish();
    job.isCutShort = 1;
    if (job.lastPhase == LINK) {
        if (!job.hasFailed) adoptDraft(job.inputs);
        finish();
    }
    if (job.goal == OBJECT || job.goal == PROCEDURE) {
        if (job.errorCount) fileDelete(job.draft);
        else adoptDraft(job.source);
    }
    job.errorCount = 0;
}

int main(int count, char **arguments) {
    startPhase();
    if (job.goal == NO_GOAL) start(arguments);
    else collect();
    runNext(DRIVER);  // to clear up, should this run fail
    job.isCutShort = 1;
    for (const char *path; *(path = inputNumbered(job.inputsDone));) {
        job.inputsDone++;
        if (isSource(path)) compile(path, job.inputsDone - 1);
    }
    if (joinsInputs() && !job.hasFailed) {
        nameDraft(job.inputs);
        nameOutput(job.source, job.inputs);
        if (job.goal == PROGRAM) runPhases(LINK, LINK);
        writeArchive();
        adoptDraft(job.inputs);
    }
    finish();
    return 0;
}
