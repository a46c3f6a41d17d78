// The linker's memory, and what it knows of the user's files: their procs and symbols.
enum { BUCKETS = 64 };

typedef struct Input {
    struct Input *next;
    const char *path, *name;  // they differ for the temporary object of a source
    char isLibrary;
} Input;

typedef struct Use {
    struct Use *next;
    struct Symbol *symbol;
    char isOptional;
} Use;

typedef struct Proc {
    struct Proc *next;
    Input *input;
    Use *uses;
    Position body;
    unsigned size, address;
    char isLinked, isZeroed, wantsPage, isBigEndian;
    char hasEarlyFixups;  // some come before their bytes
} Proc;

// Of two definitions, that of the higher rank is used.
enum { UNDEFINED, BUILT_IN, WEAK, IN_LIBRARY, IN_OBJECT };

typedef struct Symbol {
    struct Symbol *next;
    Proc *proc;      // that defines it, or NULL for a number or a built-in name
    Proc *lastUser;  // while files are read; then a linked proc that cannot do without it
    unsigned value, unit;
    char rank;
    char name[1];  // as long as it needs to be
} Symbol;

static char *memoryLow, *memoryHigh;
static Input *inputs;
static Proc *procs;
static Symbol *buckets[BUCKETS];

static unsigned memoryLeft(void) { return memoryHigh - memoryLow; }

static void needMemory(unsigned size) {
    if (size > memoryLeft()) fatal(NULL, "too little RAM to link the program");
    unsigned used = job.tableSize - memoryLeft() + size;
    if (used > job.tableUsed) job.tableUsed = used;
}

static unsigned aligned(unsigned size) { return size + (ALIGNMENT - 1) & -ALIGNMENT; }

static void *allocate(unsigned size) {
    needMemory(size = aligned(size));
    memoryLow += size;
    return memset(memoryLow - size, 0, size);
}

// Memory that is not cleared, and is given back by restoring `memoryHigh`.
static void *borrow(unsigned size) {
    needMemory(size = aligned(size));
    return memoryHigh -= size;
}

static char *keepText(const char *text) { return strcpy(allocate(strlen(text) + 1), text); }

static Symbol *symbolNamed(const char *name) {
    unsigned char hash = 0;
    for (const char *letter = name; *letter; letter++) hash += hash + *letter;
    Symbol **bucket = buckets + hash % BUCKETS, *symbol = *bucket;
    for (; symbol; symbol = symbol->next) {
        if (!strcmp(symbol->name, name)) return symbol;
    }
    symbol = allocate(sizeof(Symbol) + strlen(name));
    memcpy(symbol->name, name, strlen(name));
    symbol->next = *bucket;
    return *bucket = symbol;
}

static const char *spelling(const Symbol *symbol) { return symbol->name + (*symbol->name == 'C'); }

static void addUse(Proc *proc, const char *name, int isOptional) {
    Symbol *symbol = symbolNamed(name);
    if (symbol->lastUser == proc) return;
    if (!isOptional) symbol->lastUser = proc;
    Use *use = allocate(sizeof(Use));
    use->symbol = symbol;
    use->isOptional = isOptional;
    use->next = proc->uses;
    proc->uses = use;
}

static void define(Symbol *symbol, Proc *proc, unsigned value, int rank) {
    if (rank == IN_OBJECT && symbol->rank == IN_OBJECT) report(inputName, 0, spelling(symbol), "is defined twice");
    if (rank <= symbol->rank) return;
    symbol->proc = proc;
    symbol->value = value;
    symbol->rank = rank;
}

static void addInput(const char *path, const char *name, int isLibrary) {
    Input **link = &inputs;
    for (; *link; link = &(*link)->next) {
        if (isLibrary && !strcmp((*link)->path, path)) return;
    }
    Input *input = *link = allocate(sizeof(Input));
    input->path = keepText(path);
    input->name = name ? name : input->path;
    input->isLibrary = isLibrary;
}

static void forEachSymbol(void (*visit)(Symbol *)) {
    for (int i = 0; i < BUCKETS; i++) {
        for (Symbol *symbol = buckets[i]; symbol; symbol = symbol->next) visit(symbol);
    }
}

static void forgetUser(Symbol *symbol) { symbol->lastUser = NULL; }

// Links the procs of libraries that the others reach, and notes which symbols are needed.
static void chooseProcs(Symbol *mainSymbol) {
    enum { LINKED_AND_SCANNED = 2 };
    forEachSymbol(forgetUser);
    if (mainSymbol->proc) mainSymbol->proc->isLinked = 1;
    for (int isGrowing = 1; isGrowing;) {
        isGrowing = 0;
        for (Proc *proc = procs; proc; proc = proc->next) {
            if (proc->isLinked != 1) continue;
            proc->isLinked = LINKED_AND_SCANNED;
            for (Use *use = proc->uses; use; use = use->next) {
                Proc *definer = use->symbol->proc;
                if (!use->isOptional) use->symbol->lastUser = proc;
                if (definer && !definer->isLinked) isGrowing = definer->isLinked = 1;
            }
        }
    }
}
