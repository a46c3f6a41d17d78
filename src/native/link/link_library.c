// Takes from the built-in library the units that the program reaches. library_format.h describes it.
typedef unsigned short Word;

typedef struct {
    Word position, size, needs, address;
} Unit;

typedef struct {
    Word text, unit, offset;
} Name;

static Word libraryHeader[HEADER_WORDS];
static Name *names;
static Unit *units;
static Word *needs;
static Unit **reached, **reachedEnd;
static int lacksName;

static void *readPart(unsigned size) {
    unsigned char *part = borrow(size);
    readBytes(part, size);
    return part;
}

static void findBuiltIn(Symbol *symbol) {
    if (!symbol->lastUser || symbol->rank > BUILT_IN) return;
    symbol->rank = UNDEFINED;
    for (unsigned first = 0, end = libraryHeader[H_NAME_COUNT]; first != end;) {
        unsigned middle = (first + end) / 2;
        const Name *name = names + middle;
        int order = strcmp(symbol->name, (char *)names + name->text);
        if (!order) {
            symbol->rank = BUILT_IN;
            symbol->unit = name->unit;
            symbol->value = name->offset;
            return;
        }
        if (order < 0) end = middle;
        else first = middle + 1;
    }
    lacksName = 1;
}

// Opens it, and defines the names that it has.
static int hasAllNames(const char *library) {
    static char path[MAX_PATH];
    strcpy(path, job.includeFolder);
    strcpy(path + strlen(path), library);
    if (!openInput(path, path)) fatal(path, "cannot be opened");
    readBytes((unsigned char *)libraryHeader, sizeof libraryHeader);
    if (libraryHeader[H_SIGNATURE] != LIBRARY_SIGNATURE) failDamaged();
    names = readPart(libraryHeader[H_NAME_BYTES]);
    lacksName = 0;
    forEachSymbol(findBuiltIn);
    memoryHigh = freeEnd();
    return !lacksName;
}

static void reportIfUndefined(Symbol *symbol) {
    if (symbol->lastUser && symbol->rank == UNDEFINED)
        report(symbol->lastUser->input->name, 0, spelling(symbol), "is not defined");
}

// Until it is placed, a unit that has been reached has the address 1.
static void reach(unsigned number) {
    Unit *unit = units + number;
    if (number < ENTRY_UNIT || unit->address) return;
    unit->address = 1;
    *(Unit **)allocate(sizeof(Unit *)) = unit;
    reachedEnd++;
}

static void reachIfBuiltIn(Symbol *symbol) {
    if (symbol->rank == BUILT_IN) reach(symbol->unit);
}

// The start-up code is the first of `reached`. No symbol may be made meanwhile, since that list grows in their memory.
static void chooseUnits(void) {
    if (!hasAllNames(CONSOLE_LIBRARY) && !hasAllNames(FILE_LIBRARY)) forEachSymbol(reportIfUndefined);
    if (job.errorCount) giveUp();
    units = readPart((libraryHeader[H_UNIT_COUNT] + 1) * sizeof(Unit));
    needs = readPart(libraryHeader[H_NEED_COUNT] * sizeof(Word));
    reached = reachedEnd = (Unit **)memoryLow;
    reach(ENTRY_UNIT);
    forEachSymbol(reachIfBuiltIn);
    for (Unit **next = reached; next != reachedEnd; next++) {
        const Unit *unit = *next;
        const Word *end = needs + (unit[1].needs & NEED_MASK);
        for (const Word *need = needs + (unit->needs & NEED_MASK); need != end; need++) reach(*need);
    }
}

// They are put in `spare` unless they lie in one block.
static const unsigned char *contentsOf(const Unit *unit, unsigned char *spare) {
    unsigned size = (unit[1].position - unit->position) * 2;
    seekInput(unit->position >> 8, (unit->position & 0xFF) * 2);
    if (size <= limit - cursor) return cursor;
    if (size > libraryHeader[H_LONGEST_CONTENTS]) failDamaged();
    readBytes(spare, size);
    return spare;
}

static void loadUnit(const Unit *unit, const unsigned char *from, unsigned char *to) {
    static unsigned addresses[STEP_HAS_WIDE_OFFSET];
    unsigned *address = addresses;
    const Word *need = needs + (unit->needs & NEED_MASK), *needsEnd = needs + (unit[1].needs & NEED_MASK);
    while (need != needsEnd) *address++ = units[*need++].address;
    const unsigned char *end = to + unit->size;
    for (unsigned char step; (step = *from++);) {
        for (unsigned char count = step & STEP_COUNT_MASK; count; count--) *to++ = *from++;
        if (!(step &= ~STEP_COUNT_MASK)) continue;
        unsigned char place = *from++;
        unsigned value = addresses[place & STEP_HAS_WIDE_OFFSET - 1] + *from++;
        if (place & STEP_HAS_WIDE_OFFSET) value += *from++ << 8;
        if (step != STEP_LOW) *to++ = value >> 8;
        if (step != STEP_HIGH) *to++ = value;
    }
    if (to != end) failDamaged();
}
