// The second phase: from the token file to the code file that code.h describes. Statements are compiled as they are
// read; an expression first becomes a tree.
// clang-format off
#include <setjmp.h>

#include "job.h"
#include "basics.h"
#include "code.h"
#include "tokens.h"
#include "emitter.h"
#include "parse.h"
#include "pool.c"
#include "reader.c"
#include "precedence.c"
#include "token_input.c"
#include "symbols.c"
#include "trees.c"
#include "expressions.c"
#include "types.c"
#include "initialisers.c"
#include "declarations.c"
#include "statements.c"
#include "recovery.c"
// clang-format on

static void externalDeclarations(void) {
    while (token != T_END) {
        char *passing = passingStart;
        blockDepth = 0;
        if (token == T_PRAGMA || token == T_ASM) assemblyText();
        else if (!accept(';')) declaration();
        passingStart = passing;
    }
}

// The library's declarations come first, and then the program.
static void translationUnit(void) {
    externalDeclarations();
    if (!inLibrary) return;
    inLibrary = 0;
    seekInput(0);
    advance();
    externalDeclarations();
}

void parse(void) {
    startPool();
    startSymbols();
    strcpy(fileName, job.source);
    openInput(job.tokenPath);
    startCode();
    inLibrary = 1;
    seekInput(job.preludeAt);
    advance();
    if (setjmp(recovery)) recover();
    translationUnit();
    finishVariables();
    finishCode();
    fileClose(&input);
    finishPool();
}
