// The first pass over the user's objects and libraries: the size of each proc, and what it defines and uses.
typedef struct Export {
    struct Export *next;
    Symbol *symbol;
    unsigned value;
    char isWeak;
} Export;

static Input *surveyed;
static Proc *openProc, **procsEnd = &procs;
static Export *exports, *procName;  // of the open proc; notes that follow may change them
static char nextWantsPage, isBytecode;

static int rankOfInput(void) { return surveyed->isLibrary ? IN_LIBRARY : IN_OBJECT; }

static Export *addExport(void) {
    Export *export = borrow(sizeof(Export));
    export->symbol = symbolNamed(nameField());
    export->value = export->isWeak = 0;
    export->next = exports;
    return exports = export;
}

static void beginProc(void) {
    if (openProc) failDamaged();
    openProc = *procsEnd = allocate(sizeof(Proc));
    procsEnd = &openProc->next;
    openProc->input = surveyed;
    openProc->isLinked = !surveyed->isLibrary;
    openProc->wantsPage = nextWantsPage;
    openProc->isBigEndian = isBigEndian;
    notePosition(&openProc->body);
    nextWantsPage = isBytecode = 0;
    procName = addExport();
}

static void commitExports(void) {
    for (; exports; exports = exports->next) {
        if (exports->symbol) define(exports->symbol, openProc, exports->value, exports->isWeak ? WEAK : rankOfInput());
    }
    memoryHigh = freeEnd();
}

// ElfC's headers name these in every object. The built-in library stands for them all.
static int isStandardLibrary(const char *name) {
    const char *known =
        "ctype.lib\0elfc.lib\0elfio.lib\0elfstd.lib\0float32.lib\0math32.lib\0stdio.lib\0stdlib.lib\0string.lib\0"
        "time.lib\0dirent.lib\0";
    for (; *known; known += strlen(known) + 1) {
        if (!strcmp(known, name)) return 1;
    }
    return 0;
}

static int addsLibraryIn(const char *folder, unsigned length, const char *name) {
    static File probe;
    char path[MAX_PATH];
    if (length + strlen(name) >= MAX_PATH) return 0;
    memcpy(path, folder, length);
    strcpy(path + length, name);
    if (!fileOpen(&probe, path)) return 0;
    fileClose(&probe);
    addInput(path, NULL, 1);
    return 1;
}

static void addNamedLibrary(const char *name) {
    if (isStandardLibrary(name) || addsLibraryIn("", 0, name) ||
        addsLibraryIn(inputName, nameIn(inputName) - inputName, name) ||
        addsLibraryIn(job.includeFolder, strlen(job.includeFolder), name))
        return;
    report(inputName, 0, name, "is a library that cannot be found");
}

static void surveyDirective(void) {
    if (recordStartsWith(".library")) {
        addNamedLibrary(nameField());
    } else if (recordStartsWith(".requires __needs_")) {
        failInInput(nameField(), "is needed by this object, so only the cross-compiler can link it");
    } else if (recordStartsWith(".requires")) {
        const char *name = nameField();
        if (openProc) addUse(openProc, name, strcmp(name, "__elfc_table") != 0);
    } else if (recordStartsWith(".align")) {
        *(openProc ? &openProc->wantsPage : &nextWantsPage) = 1;
    } else {
        takeByteOrder();
    }
}

static void surveyNote(void) {
    if (record[1] != 'e') return;
    if (recordStartsWith(";elfc cpu")) failInInput(NULL, "the object is not for the 1802");
    if (!openProc) return;
    if (recordStartsWith(";elfc private")) {
        procName->symbol = NULL;
    } else if (recordStartsWith(";elfc bytecode")) {
        isBytecode = 1;
    } else if (recordStartsWith(";elfc section zeroed") || recordStartsWith(";elfc section uncleared")) {
        openProc->isZeroed = 1;
        procName->isWeak = 1;  // so that an object which is named twice is reported by its C names alone
    } else if (recordStartsWith(";elfc page")) {
        openProc->wantsPage = 1;
    } else if (recordStartsWith(";elfc at")) {
        failInInput(NULL, "code at a fixed address needs the cross-compiler");
    } else if (recordStartsWith(";elfc weak")) {
        Symbol *symbol = symbolNamed(nameField());
        for (Export *export = exports; export; export = export->next) export->isWeak |= export->symbol == symbol;
    }
}

static void growProc(unsigned start, unsigned count) {
    if (start > 0xF000u || count > 0xF000u - start) failInInput(NULL, "a proc is too large");
    if (start + count > openProc->size) openProc->size = start + count;
}

// `gosub` leaves no record, only its opcode. The objects of this compiler import the table if they use it.
static void surveyBytes(void) {
    unsigned start = hexField();
    growProc(start, bytesInRecord());
    if ((unsigned char)(recordEnd - field) % 3) failDamaged();
    if (isBytecode) return;
    for (const char *digit = (char *)field; (digit = strchr(digit, '9')); digit++) {
        if ((digit[-1] | 0x20) == 'd') addUse(openProc, "__elfc_table", 0);
    }
}

static void surveyInProc(void) {
    int kind = readFixupKind();
    if (kind) {
        if (fixupImport) addUse(openProc, fixupImport, 0);
        if (hexField() + (kind == WORD_FIXUP) >= openProc->size) openProc->hasEarlyFixups = 1;
        if (*record == '<') openProc->wantsPage = 1;
    } else if (*record == ':') {
        surveyBytes();
    } else if (*record == '>') {
        growProc(openProc->size, hexField());
    } else if (*record == '}') {
        commitExports();
        openProc = NULL;
    } else {
        failDamaged();
    }
}

static void survey(Input *input) {
    surveyed = input;
    nextWantsPage = isBigEndian = 0;
    if (!openInput(input->path, input->name)) fatal(input->path, "cannot be opened");
    while (readRecord()) {
        switch (*record) {
        case 0:
        case '@': break;
        case '{': beginProc(); break;
        case '.': surveyDirective(); break;
        case ';': surveyNote(); break;
        case '=':
            addExport();
            exports->value = hexField();
            if (!openProc) commitExports();
            break;
        default:
            if (openProc) surveyInProc();
            else if (*record == ':') failInInput(NULL, "code at a fixed address needs the cross-compiler");
            else failDamaged();
        }
    }
    if (openProc) failDamaged();
}

static void surveyInputs(void) {
    char temporary[MAX_PATH];
    int number = 0;
    for (const char *path = job.inputs; *path; path += strlen(path) + 1) {
        nameTemporaryObject(temporary, number++);
        addInput(isSource(path) ? temporary : path, path, hasSuffix(path, ".lib"));
    }
    for (Input *input = inputs; input; input = input->next) survey(input);
}
