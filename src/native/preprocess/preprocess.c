// The first phase: from source files to the token file that tokens.h describes. Like each phase it keeps its state in
// file-scope variables, which the 1802 reaches far more cheaply than the members of a context.
// clang-format off
#include "job.h"
#include "basics.h"
#include "tokens.h"
#include "pool.c"
#include "writer.c"
#include "wide.c"
#include "precedence.c"
#include "sources.c"
#include "names.c"
#include "macros.c"
#include "scanner.c"
#include "conditions.c"
#include "token_output.c"
#include "library_names.c"
#include "directives.c"
// clang-format on

// Takes NAME or NAME=value.
static void predefine(const char *definition) {
    char *equals = strchr(cursor = strcpy(line, definition), '=');
    if (equals) *equals = ' ';
    defineMacro();
}

void preprocess(void) {
    startPool();
    addKeywords();
    addBuiltInMacros();
    predefine("__ELFOS__=1");
    predefine("__ELFC__=1");
    predefine("__ELFC_NATIVE__=1");
    predefine("__CDP1802__=1");
    predefine("__STDC__=1");
    for (char *definition = job.defines; *definition; definition += strlen(definition) + 1) predefine(definition);
    if (!openSource(job.source)) stopAbout(job.source, "cannot be opened");
    fileCreate(&output, job.tokenPath);
    *(cursor = line) = 0;
    putTokens();
    putByte(T_END);
    job.preludeAt = outputPosition();
    putNeededDeclarations();
    putByte(T_END);
    job.namesAt = outputPosition();
    putNames();
    outputPosition();
    closeOutput();
    finishPool();
}
