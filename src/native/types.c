// The grammar of types: specifiers, records, enumerations and declarators.
enum { MAX_DERIVATIONS = 24 };

static int storage;        // the storage class of the latest specifiers, or 0
static int isConst;        // whether they had `const`
static int inFunction;
static Symbol *outerLocals, *outerTags;  // the heads of the lists when the current block began

// The steps from a declared name out to its specifiers.
static struct {
    unsigned char kind;
    unsigned size;
} derivations[MAX_DERIVATIONS];
static int derivationCount;

static int startsType(void) {
    Symbol *symbol;
    if (token != T_NAME) return token >= T_VOID && token <= T_TYPEDEF;
    symbol = meaning();
    return symbol && symbol->kind == S_TYPE;
}

static Symbol *declare(const char *name, int kind, Type *type) {
    Symbol **list = inFunction ? &locals : bucket(name), *symbol = find(*list, name);
    if (symbol && symbol->kind != S_MACRO && (!inFunction || isNewer(symbol, outerLocals))) {
        if (kind != S_TYPE || symbol->kind != kind || symbol->type != type) failAbout(name, "is declared twice");
    }
    symbol = addSymbol(list, name, kind != S_CONSTANT, !inFunction);
    symbol->kind = kind;
    symbol->type = type;
    return symbol;
}

static Symbol *namedDeclarator(Type *type) {
    Symbol *symbol = declarator(type);
    if (!*symbol->name) fail("expected a name");
    return symbol;
}

static void enumeration(void) {
    unsigned next = 0;
    Symbol *symbol;
    accept(T_NAME);
    if (!accept('{')) return;
    do {
        if (token == '}') break;
        needName();
        symbol = declare(text, S_CONSTANT, intType);
        advance();
        if (accept('=')) next = constant();
        symbol->value = next++ & 0xFFFFu;
    } while (accept(','));
    expect('}');
}

// As in ElfC, each member of a struct takes whole words.
static void members(Type *record, int isUnion) {
    unsigned size = 0, end;
    while (!accept('}')) {
        Type *base = specifiers();
        do {
            Symbol *declared = namedDeclarator(base), *symbol;
            if (token == ':') refuse("bit-field");
            if (find(record->members, declared->name)) failAbout(declared->name, "is declared twice");
            symbol = addSymbol(&record->members, declared->name, 0, 1);
            symbol->type = declared->type;
            symbol->value = isUnion ? 0 : size;
            if (sizeOf(symbol->type) > 0xD000u - symbol->value) fail("the struct is too large");
            end = symbol->value + symbol->type->size;
            if (!isUnion) end += end & 1;
            if (end > size) size = end;
        } while (accept(','));
        expect(';');
    }
    record->size = size;
}

static Type *record(int isUnion) {
    Symbol *tag = NULL, *name = NULL;
    Type *type;
    if (token == T_NAME) {
        tag = find(tags, text);
        name = looseSymbol(text);
        advance();
        if (tag && token == '{' && !isNewer(tag, outerTags)) tag = NULL;
    }
    type = tag ? tag->type : newType(RECORD, 0);
    if (name && !tag) addSymbol(&tags, name->name, 0, 1)->type = type;
    if (accept('{')) {
        if (type->size) failAbout(name->name, "is defined twice");
        members(type, isUnion);
    } else if (!name) {
        needName();
    }
    return type;
}

static Type *specifiers(void) {
    Type *type = NULL;
    int sign = 0, class = 0, hasConst = 0, word;
    if (!startsType()) fail("expected a type");
    nest();
    while (token == T_NAME ? !type && !sign && startsType() : startsType()) {
        word = token;
        if (word == T_NAME) type = meaning()->type;
        advance();
        if (word >= T_AUTO) class = word;
        else if (word == T_SIGNED || word == T_UNSIGNED) sign = word;
        else if (word == T_STRUCT || word == T_UNION) type = record(word == T_UNION);
        else if (word == T_CONST) hasConst = 1;
        else if (word == T_VOID) type = voidType;
        else if (word == T_CHAR) type = byteType;
        else if (word == T_INT || word == T_SHORT || word == T_ENUM) type = intType;
        if (word == T_ENUM) enumeration();
    }
    nesting--;
    storage = class;
    isConst = hasConst;
    if (type == byteType) return sign == T_SIGNED ? signedByteType : type;
    return sign == T_UNSIGNED ? unsignedType : type ? type : intType;
}

static void addDerivation(int kind, unsigned size) {
    if (derivationCount == MAX_DERIVATIONS) fail("nested too deeply");
    derivations[derivationCount].kind = kind;
    derivations[derivationCount++].size = size;
}

static Symbol *parameterList(void) {
    Symbol *list = NULL, *symbol;
    Type *type;
    unsigned bytes = token == ')' ? ANY_PARAMETERS : 0;
    int kind = FUNCTION;
    if (token == T_NAME && !startsType()) failAbout(text, "is not a type; old-style parameters are not supported");
    if (!bytes) {
        do {
            if (accept(T_ELLIPSIS)) {
                kind = VARIADIC;
                break;
            }
            symbol = declarator(specifiers());
            type = symbol->type;
            if (isConst && type->kind < POINTER) *afterName(symbol) = READ_ONLY;
            if (type == voidType && !list) break;
            if (type->kind == ARRAY) symbol->type = pointerTo(type->base);
            if (type->kind >= FUNCTION) symbol->type = pointerTo(type);
            if ((bytes += stackSize(symbol->type)) > 250) fail("the arguments are too large");
            symbol->next = list;
            list = symbol;
        } while (accept(','));
    }
    expect(')');
    addDerivation(kind, bytes);
    return list;
}

// The symbol's own `next` holds the parameters, if it names a function.
static Symbol *collectDerivations(int first) {
    Symbol *symbol, *list;
    int stars = 0, isOpen;
    nest();
    for (; token == T_MUL || token == T_CONST || token == T_VOLATILE; advance()) stars += token == T_MUL;
    isOpen = accept('(');
    if (isOpen && token != ')' && !startsType()) {
        symbol = collectDerivations(first);
        expect(')');
        isOpen = 0;
    } else {
        symbol = looseSymbol(!isOpen && token == T_NAME ? text : "");
        if (*symbol->name) advance();
    }
    for (;; isOpen = 0) {
        if (isOpen || accept('(')) {
            list = parameterList();
            if (derivationCount == first + 1) symbol->next = list;
        } else if (accept('[')) {
            addDerivation(ARRAY, token == ']' ? 0 : constant());
            expect(']');
        } else {
            break;
        }
    }
    while (stars--) addDerivation(POINTER, 2);
    nesting--;
    return symbol;
}

// Gives a symbol that is in no list yet. Its name is empty if the declarator is abstract.
static Symbol *declarator(Type *type) {
    int first = derivationCount;
    Symbol *symbol = collectDerivations(first);
    while (derivationCount > first) {
        int kind = derivations[--derivationCount].kind;
        unsigned size = derivations[derivationCount].size;
        type = kind == ARRAY ? arrayOf(type, size) : derive(type, kind, size);
    }
    symbol->type = type;
    return symbol;
}

static Type *typeName(void) {
    Symbol *symbol = declarator(specifiers());
    if (*symbol->name) failAbout(symbol->name, "is not expected");
    return symbol->type;
}
