// The start and end of the output. elfc.lib is an executable with the interpreter and the whole library,
// followed by a directory: each public name, a zero byte and its address. An empty name ends it.
static unsigned libraryEnd;

static void openLibrary(void) {
    const char *name = isLibrary ? "interpreter.bin" : "elfc.lib";
    if (!fileOpen(1, name)) failAbout(name, "cannot be opened");
}

static void readLibrary(void *to, int count) {
    if (fileRead(1, to, count) != count) fail("the library is damaged");
}

static void startImage(void) {
    openLibrary();
    fileDelete(outputName);
    if (!fileOpen(0, outputName)) failAbout(outputName, "cannot be created");
    outputIsOpen = 1;
    readLibrary(window, waiting = HEADER_BYTES);
    libraryEnd = (window[2] << 8 | window[3]) + HEADER_BYTES;
    while (flush(), flushed < libraryEnd) {
        waiting = libraryEnd - flushed;
        if (waiting > WINDOW_BYTES) waiting = WINDOW_BYTES;
        readLibrary(window, waiting);
    }
    fileClose(1);
}

static void resolveFromLibrary(void) {
    unsigned char *entry = window;
    Symbol *symbol;
    flush();
    openLibrary();
    fileSeek(1, libraryEnd);
    memset(window, 0, WINDOW_BYTES);
    fileRead(1, window, WINDOW_BYTES - 4);
    fileClose(1);
    for (; *entry; entry += 2) {
        symbol = findPastMacros(*bucket((char *)entry), (char *)entry);
        entry += strlen((char *)entry) + 1;
        if (symbol && symbol->kind == S_UNDEFINED) define(symbol, entry[0] | entry[1] << 8);
    }
}

static unsigned addressOf(const char *name) {
    Symbol *symbol = findGlobal(name);
    if (!symbol || symbol->kind != S_DEFINED) failAbout(name, "is not defined");
    return symbol->value;
}

static void finishImage(void) {
    unsigned end = here(), size = end - ORIGIN;
    if (!isLibrary) resolveFromLibrary();
    setFixed(isLibrary ? AT_START : AT_MAIN, addressOf(isLibrary ? "__start" : "main"));
    setFixed(AT_FILE_END, end - gapBytes);
    setFixed(AT_MEMORY_END, end);
    setFixed(AT_GAP_COUNT, gapCount);
    // The header's size is big-endian. It includes the gaps, so that the kernel checks that they fit.
    patch(2, size >> 8 | size << 8);
    flush();
    for (int i = 0; i < BUCKETS; i++) {
        for (Symbol *symbol = globals[i]; symbol; symbol = symbol->next) {
            if (symbol->kind == S_UNDEFINED && symbol->value) failAbout(symbol->name, "is not defined");
            if (symbol->kind != S_DEFINED || !isLibrary) continue;
            for (char *name = symbol->name; *name;) emit(*name++);
            emit(0);
            emitWord(symbol->value);
        }
    }
    if (waiting > WINDOW_BYTES - 4) fail("the library has too many names");
    flush();
    closeOutput();
}
