// Symbols and types. What lasts grows up from the start of one pool, and what ends with a function grows down.
enum { BUCKETS = 64 };

static char tables[TABLE_BYTES];
static char *lastingEnd, *scopedStart;
static Symbol *globals[BUCKETS], *locals, *tags, *labels;
static Type *voidType, *signedByteType, *byteType, *intType, *unsignedType;
// A decimal constant above 32767 is a long in C. Such values are taken where 16 bits give the same result.
static Type *smallLongType;  // known to be from 0 to 65535
static Type *cutLongType;    // only its low word is known

static void startTables(void) {
    lastingEnd = tables;
    scopedStart = tables + TABLE_BYTES;
}

static void *allocate(int size, int lasting) {
    char *start = lastingEnd;
    size = (size + (ALIGNMENT - 1)) & -ALIGNMENT;
    if (scopedStart - start < size) fail("the symbol table is full");
    if (lasting) lastingEnd += size;
    else start = scopedStart -= size;
    return memset(start, 0, size);
}

// The symbol goes at the head of `list`, with `extra` bytes after its name.
static Symbol *addSymbol(Symbol **list, const char *name, int extra, int lasting) {
    Symbol *symbol = allocate(sizeof(Symbol) - 1 + strlen(name) + extra, lasting);
    strcpy(symbol->name, name);
    symbol->next = *list;
    return *list = symbol;
}

// Keeps a name until the end of the function or declaration.
static Symbol *looseSymbol(const char *name) {
    static Symbol *list;
    list = NULL;
    return addSymbol(&list, name, 1, 0);
}

static char *afterName(Symbol *symbol) { return symbol->name + strlen(symbol->name) + 1; }

static Symbol *find(Symbol *symbol, const char *name) {
    int first = *name;
    for (; symbol; symbol = symbol->next)
        if (*symbol->name == first && !strcmp(symbol->name, name)) break;
    return symbol;
}

// Whether a symbol was added to its list since the head was `outer`.
static int isNewer(Symbol *symbol, Symbol *outer) {
    while (symbol && (symbol = symbol->next) != outer)
        if (!symbol) return 0;
    return 1;
}

static Symbol **bucket(const char *name) {
    unsigned hash = 0;
    while (*name) hash += *name++;
    return globals + (hash & (BUCKETS - 1));
}

static Symbol *findGlobal(const char *name) { return find(*bucket(name), name); }

// The first symbol of that name from `symbol` on that is not a macro.
static Symbol *findPastMacros(Symbol *symbol, const char *name) {
    while ((symbol = find(symbol, name)) != NULL && symbol->kind == S_MACRO) symbol = symbol->next;
    return symbol;
}

static Type *newType(int kind, unsigned size) {
    Type *type = allocate(sizeof(Type), 1);
    type->kind = kind;
    type->size = size;
    return type;
}

static Type *derive(Type *base, int kind, unsigned size) {
    Type *type = base->derived;
    for (; type; type = type->sibling)
        if (type->kind == kind && type->size == size) return type;
    type = newType(kind, size);
    type->base = base;
    type->sibling = base->derived;
    return base->derived = type;
}

static Type *pointerTo(Type *base) { return derive(base, POINTER, 2); }

static unsigned sizeOf(Type *type) {
    if (!type->size || type->kind >= FUNCTION) fail("the type has no size");
    return type->size;
}

static Type *arrayOf(Type *element, unsigned count) {
    if (count > 0xD000u / sizeOf(element)) fail("the array is too large");
    return derive(element, ARRAY, count * element->size);
}

// An argument takes whole words.
static unsigned stackSize(Type *type) { return (sizeOf(type) + 1) & ~1; }

static void startTypes(void) {
    voidType = newType(VOID, 0);
    signedByteType = newType(SIGNED_BYTE, 1);
    byteType = newType(BYTE, 1);
    intType = newType(INT, 2);
    unsignedType = newType(UNSIGNED, 2);
    smallLongType = newType(UNSIGNED, 2);
    cutLongType = newType(UNSIGNED, 2);
}
