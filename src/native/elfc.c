// The self-hosting compiler: one translation unit, since it has no linker. Its state is in file-scope variables,
// which the 1802 reaches far more cheaply than members of a context.
#include "bytecode.h"
#include "compiler.h"

#ifdef __ELFOS__
#include "files_elfos.c"
#else
#include "files_host.c"
#endif
#include "errors.c"
#include "tables.c"
#include "output.c"
#include "preprocess.c"
#include "tokens.c"
#include "values.c"
#include "expressions.c"
#include "types.c"
#include "declarations.c"
#include "statements.c"
#include "linking.c"

// `elfc -l library.c` adds to the bare interpreter and writes elfc.lib, with which every other program starts.
int main(int count, char **arguments) {
    char *source = arguments[count - 1];
    int length = strlen(source) - 2;
    isLibrary = count == 3 && !strcmp(arguments[1], "-l");
    if (count != 2 + isLibrary || length < 1 || strcmp(source + length, ".c")) fail("usage: elfc name.c");
    if (length > MAX_PATH - 7) failAbout(source, "is too long a name");
    strcpy(outputName, source);
    strcpy(outputName + length, ".elfos");
    if (isLibrary) strcpy(outputName, "elfc.lib");
    startTables();
    startTypes();
    startTokens();
    startImage();
    openSource(source);
    advance();
    while (token != T_END) {
        if (!accept(';')) declaration();
        locals = NULL;
        scopedStart = tables + TABLE_BYTES;
    }
    finishImage();
    return 0;
}
