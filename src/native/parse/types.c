// The grammar of types: specifiers, records, enumerations and declarators.
enum { MAX_DERIVATIONS = 24, CONST_POINTER = VARIADIC + 1 };

static Byte storage;  // the storage class of the latest specifiers, or 0

// The steps from a declared name out to its specifiers.
typedef struct {
    Byte kind;
    Word size;
} Derivation;

static Derivation derivations[MAX_DERIVATIONS], *derivationsEnd = derivations;

static int isMissingType(void) { return token == T_NAME && number <= NAME_DOUBLE && !meaning(number); }

static int startsType(void) {
    Symbol *symbol;
    if (token != T_NAME) return token >= T_VOID && token <= T_TYPEDEF;
    symbol = meaning(number);
    return symbol ? symbol->kind == S_TYPE : number <= NAME_DOUBLE;
}

// For a name that means nothing outside this file or block.
static Symbol *declare(Word name, Byte kind, Type *type) {
    Symbol *symbol = currentFunction ? find(locals, name) : findGlobal(name);
    if (symbol && !(symbol->flags & YIELDS) && !isRecovering && (!currentFunction || isNewer(symbol, outerLocals)) &&
        (kind != S_TYPE || symbol->kind != kind || !areCompatible(symbol->type, type)))
        complainAbout(name, "is declared twice");
    if (!currentFunction) symbol = addLasting(bucket(name), name);
    else if (kind == S_CONSTANT) symbol = addLasting(&locals, name);
    else symbol = addPassing(&locals, name);
    symbol->kind = kind;
    symbol->type = type;
    return symbol;
}

static Symbol *namedDeclarator(Type *type) {
    Symbol *symbol = declarator(type);
    if (!symbol->name) fail("expected a name");
    return symbol;
}

static void enumeration(void) {
    Word next = 0;
    accept(T_NAME);
    if (!accept('{')) return;
    while (token != '}') {
        Word name = takeName();
        if (accept('=')) next = constant();
        declare(name, S_CONSTANT, intType)->value = next++;
        if (!accept(',')) break;
    }
    expect('}');
}

// As in ElfC, each member of a struct takes whole words.
static void members(Type *record, int isUnion) {
    Symbol **last = &record->of.members;
    Word size = 0;
    *last = NULL;
    while (!accept('}')) {
        char *passing = passingStart;
        Type *base = specifiers();
        do {
            Symbol *declared = namedDeclarator(base), *symbol;
            if (token == ':') refuse("bit-field");
            if (find(record->of.members, declared->name)) complainAbout(declared->name, "is declared twice");
            symbol = addLasting(last, declared->name);
            last = &symbol->next;
            symbol->type = declared->type;
            if (!isUnion) size = addSizes(symbol->value = size, evenSize(symbol->type));
            else if (sizeOf(symbol->type) > size) size = symbol->type->size;
        } while (accept(','));
        expect(';');
        passingStart = passing;
    }
    record->size = size;
}

static int haveSameMembers(Symbol *a, Symbol *b) {
    while (a && b && a->name == b->name && a->value == b->value && areCompatible(a->type, b->type)) {
        a = a->next;
        b = b->next;
    }
    return a == b;
}

// As in ElfC, a definition may be repeated with the same members.
static void redefine(Symbol *tag, int isUnion) {
    Type *type = newType(RECORD, 0);
    members(type, isUnion);
    if (haveSameMembers(type->of.members, tag->type->of.members)) return;
    if (!(tag->flags & YIELDS) && !isRecovering) complainAt(previousLine, spell(tag->name), "is defined twice");
    tag->type = type;
    tag->flags = 0;
}

static Type *record(int isUnion) {
    Word name = token == '{' ? NO_NAME : takeName();
    Symbol *tag = name ? find(tags, name) : NULL;
    Type *type;
    if (tag && (token == '{' || token == ';') && !isNewer(tag, outerTags)) tag = NULL;
    type = tag ? tag->type : newType(RECORD, 0);
    if (name && !tag) addLasting(&tags, name)->type = type;
    if (!accept('{')) return type;
    if (!type->size) members(type, isUnion);
    else redefine(tag, isUnion);
    return tag ? tag->type : type;
}

static Type *specifiers(void) {
    Type *type = NULL;
    Byte sign = 0, class = 0, isConst = 0;
    if (!startsType()) fail("expected a type");
    nest();
    while (token != T_NAME ? startsType() : !type && !sign && startsType()) {
        Byte word = token;
        if (isMissingType()) break;
        if (word == T_NAME) type = meaning(number)->type;
        advance();
        if (word >= T_AUTO && word <= T_TYPEDEF) class = word;
        else if (word == T_INLINE && !class) class = T_STATIC;
        else if (word == T_SIGNED || word == T_UNSIGNED) sign = word;
        else if (word == T_STRUCT || word == T_UNION) type = record(word == T_UNION);
        else if (word == T_CONST) isConst = 1;
        else if (word == T_VOID) type = voidType;
        else if (word == T_CHAR) type = byteType;
        else if (word == T_INT || word == T_SHORT || word == T_ENUM) type = intType;
        if (word == T_ENUM) enumeration();
    }
    if (isMissingType() && (!type || (type == intType && number == NAME_LONG))) refuse(spell(number));
    if (isConst && class == T_REGISTER) fail("a register variable cannot be const");
    nesting--;
    storage = class;
    if (type == byteType) type = sign == T_SIGNED ? signedByteType : type;
    else type = sign == T_UNSIGNED ? unsignedType : type ? type : intType;
    return isConst ? constOf(type) : type;
}

static void addDerivation(Byte kind, Word size) {
    if (derivationsEnd == derivations + MAX_DERIVATIONS) stop("nested too deeply");
    derivationsEnd->kind = kind;
    derivationsEnd++->size = size;
}

static Type *parameterType(Type *type) {
    return type->kind == ARRAY ? pointerTo(type->of.base) : type->kind >= FUNCTION ? pointerTo(type) : type;
}

// Gives the parameters in their order. Those of an old-style definition are ints for now.
static Symbol *parameterList(void) {
    Symbol *list = NULL, **last = &list;
    Word bytes = 0;
    Byte kind = FUNCTION, isOldStyle = token == ')' || (token == T_NAME && !startsType());
    while (token != ')' || (list && !isOldStyle)) {
        if (isOldStyle) {
            addPassing(last, takeName())->type = intType;
            if (token == T_NAME || token == T_MUL) failAbout((*last)->name, "is not a type");
        } else if (accept(T_ELLIPSIS)) {
            kind = VARIADIC;
            break;
        } else {
            Symbol *symbol = declarator(specifiers());
            if (symbol->type == voidType && !list) break;
            symbol->type = parameterType(symbol->type);
            bytes = addSizes(bytes, evenSize(symbol->type));
            *last = symbol;
        }
        *(last = &(*last)->next) = NULL;
        if (!accept(',')) break;
    }
    expect(')');
    addDerivation(kind, isOldStyle ? ANY_PARAMETERS : bytes);
    return list;
}

// The symbol's own `next` holds the parameters, if it names a function.
static Symbol *collectDerivations(Derivation *first) {
    Symbol *symbol = NULL;
    int isOpen;
    nest();
    if (accept(T_MUL)) {
        Byte kind = POINTER;
        for (; token == T_CONST || token == T_VOLATILE; advance())
            if (token == T_CONST) kind = CONST_POINTER;
        symbol = collectDerivations(first);
        addDerivation(kind, 2);
    } else {
        isOpen = accept('(');
        if (isOpen && token != ')' && !startsType()) {
            symbol = collectDerivations(first);
            expect(')');
            isOpen = 0;
        } else {
            addPassing(&symbol, !isOpen && token == T_NAME ? takeName() : NO_NAME);
        }
        for (;; isOpen = 0) {
            if (isOpen || accept('(')) {
                Symbol *list = parameterList();
                if (derivationsEnd == first + 1) symbol->next = list;
            } else if (accept('[')) {
                addDerivation(ARRAY, token == ']' ? 0 : constant());
                expect(']');
            } else {
                break;
            }
        }
    }
    nesting--;
    return symbol;
}

// Gives a symbol that is in no list yet. It has no name if the declarator is abstract.
static Symbol *declarator(Type *type) {
    Derivation *first = derivationsEnd;
    Symbol *symbol = collectDerivations(first);
    while (derivationsEnd != first) {
        Byte kind = (--derivationsEnd)->kind;
        if (kind == ARRAY) type = arrayOf(type, derivationsEnd->size);
        else if (kind == CONST_POINTER) type = constOf(pointerTo(type));
        else if (kind != POINTER && (type->kind == ARRAY || type->kind >= FUNCTION)) fail("bad type for a result");
        else type = derive(type, kind, derivationsEnd->size);
    }
    symbol->type = type;
    return symbol;
}

static Type *typeName(void) {
    Symbol *symbol = declarator(specifiers());
    if (symbol->name) failAbout(symbol->name, "is not expected");
    return symbol->type;
}
