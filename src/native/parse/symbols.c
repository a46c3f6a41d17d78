// Symbols and types. Those of a function's body pass with it, but for its types and what an expression declares.
enum { BUCKETS = 64 };

static Symbol *globals[BUCKETS];
static Symbol *locals, *tags, *gotoLabels;
static Symbol *outerLocals, *outerTags;  // the heads of the lists when the current block began
static Symbol *currentFunction;
static Byte isRecovering;  // after an error in the function, its blocks and loops are no longer known
static Type *voidType, *signedByteType, *byteType, *intType, *unsignedType, *smallLongType, *cutLongType;

static Symbol *addTo(Symbol **list, Symbol *symbol, Word name) {
    symbol->name = name;
    symbol->flags = inLibrary ? YIELDS : 0;
    symbol->next = *list;
    return *list = symbol;
}

static Symbol *addLasting(Symbol **list, Word name) { return addTo(list, allocateLasting(sizeof(Symbol)), name); }
static Symbol *addPassing(Symbol **list, Word name) { return addTo(list, allocatePassing(sizeof(Symbol)), name); }

static Symbol *find(Symbol *symbol, Word name) {
    while (symbol && symbol->name != name) symbol = symbol->next;
    return symbol;
}

// Whether a symbol of a list was added since its head was `outer`.
static int isNewer(Symbol *symbol, Symbol *outer) { return !outer || find(outer, symbol->name) != symbol; }

static Symbol **bucket(Word name) { return globals + (name & (BUCKETS - 1)); }
static Symbol *findGlobal(Word name) { return find(*bucket(name), name); }

static Symbol *meaning(Word name) {
    Symbol *local = find(locals, name);
    return local ? local : findGlobal(name);
}

static Type *newType(Byte kind, Word size) {
    Type *type = allocateLasting(sizeof(Type));
    type->kind = kind;
    type->size = size;
    return type;
}

static Type *variant(Type *origin, Byte kind, Word size, Byte isConst) {
    Type *type = origin->derived;
    for (; type; type = type->sibling)
        if (type->kind == kind && type->size == size && type->isConst == isConst) return type;
    type = newType(kind, size);
    type->isConst = isConst;
    type->of.base = isConst ? origin->of.base : origin;
    type->sibling = origin->derived;
    return origin->derived = type;
}

static Type *derive(Type *base, Byte kind, Word size) { return variant(base, kind, size, 0); }
static Type *pointerTo(Type *base) { return derive(base, POINTER, 2); }

// As in ElfC, const means nothing to a struct or union.
static Type *constOf(Type *type) {
    if (type->kind == ARRAY) return derive(constOf(type->of.base), ARRAY, type->size);
    return type->isConst || type->kind > POINTER ? type : variant(type, type->kind, type->size, 1);
}

// Whether it is an array without a length, or a function without a prototype.
static int isVague(Type *type) { return type->size == (type->kind == FUNCTION ? ANY_PARAMETERS : 0); }

// As in ElfC, qualifiers do not count.
static int areCompatible(Type *a, Type *b) {
    for (; a != b; a = a->of.base, b = b->of.base) {
        int isEitherVague = isVague(a) || isVague(b);
        if (a->kind == RECORD || (a->size != b->size && !isEitherVague)) return 0;
        if (a->kind != b->kind && !(isEitherVague && a->kind >= FUNCTION && b->kind >= FUNCTION)) return 0;
        if (a->kind < POINTER) break;
    }
    return 1;
}

static Word sizeOf(Type *type) {
    if (!type->size || type->kind >= FUNCTION) fail("the type has no size");
    return type->size;
}

// Gives the sum.
static Word addSizes(Word size, Word more) {
    if (more > MAX_OBJECT_KILOBYTES * 1024u - size) fail("the object is too large");
    return size + more;
}

static Type *arrayOf(Type *element, Word count) {
    if (count > MAX_OBJECT_KILOBYTES * 1024u / sizeOf(element)) fail("the object is too large");
    return derive(element, ARRAY, count * element->size);
}

// An argument, a variable in the frame or a member of a struct takes whole words.
static Word evenSize(Type *type) { return (sizeOf(type) + 1) & ~1; }

static void startSymbols(void) {
    voidType = newType(VOID, 0);
    signedByteType = newType(SIGNED_BYTE, 1);
    byteType = newType(BYTE, 1);
    intType = newType(INT, 2);
    unsignedType = newType(UNSIGNED, 2);
    smallLongType = newType(SMALL_LONG, 2);
    cutLongType = newType(CUT_LONG, 2);
}
