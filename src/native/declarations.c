// Declarations: variables with their initialisers, and functions.
enum { LINKAGE_BYTES = 4 };  // the saved frame pointer and the return address

static unsigned frameBytes, largestFrame;
static Type *resultType;
static unsigned resultAddress;  // where a function that returns a record leaves it
static int inBraces;
static int tookComma;  // whether the latest initialiser took the comma after it

static unsigned initialise(Type *type);

static void initialiseScalar(Type *type) {
    unsigned start = waiting;
    conditional();
    decay();
    if (place >= LOCAL) fail("expected a constant");
    convert(type);
    if (waiting != start || place == COMPUTED) fail("expected a constant");
    if (place == FORWARD) emitAddress(forward);
    else if (sizeOf(type) == 1) emit(offset);
    else emitWord(offset);
}

// The member that starts at `at`; of a union's, the first.
static Type *memberAt(Type *record, unsigned at) {
    Type *type = NULL;
    for (Symbol *symbol = record->members; symbol; symbol = symbol->next) {
        if (symbol->value == at) type = symbol->type;
    }
    return type;
}

// Gives the bytes written. If inner braces were left out, the comma after the last element is taken too.
static unsigned initialiseParts(Type *type) {
    unsigned done = 0;
    Type *part;
    while (token != '}' && (!type->size || done < type->size)) {
        part = type->kind == ARRAY ? type->base : type->kind == RECORD ? memberAt(type, done) : type;
        if (!part) break;
        if (token == '.' || token == '[') refuse("designator");
        done += initialise(part);
        if (type->kind == RECORD && done & 1 && done < type->size) {
            emit(0);
            done++;
        }
        if (!tookComma && token != '}') expect(',');
    }
    return done;
}

// Writes one whole object and gives its size.
static unsigned initialise(Type *type) {
    unsigned done = type->size;
    int braced = accept('{'), isElided = 0;
    nest();
    mayFlush();
    if (token == T_STRING && type->kind == ARRAY && type->base->size == 1) {
        done = emitStrings();
        if (done != type->size || !done) {
            emit(0);
            done++;
        }
        if (braced) accept(',');
    } else if (braced || type->kind >= ARRAY) {
        if (!braced && !inBraces) expect('{');
        inBraces++;
        done = initialiseParts(type);
        inBraces--;
        isElided = !braced;
    } else {
        initialiseScalar(type);
    }
    if (type->size ? done > type->size : !done) fail("the initialiser does not fit");
    if (braced) expect('}');
    if (done < type->size) emitZeros(type->size - done);
    tookComma = isElided;
    nesting--;
    return type->size ? type->size : done;
}

// Writes the initial value of a variable, and completes the type of an array without a length.
static void emitObject(Symbol *symbol) {
    Type *type = symbol->type;
    unsigned size;
    char *scoped = scopedStart;
    if (type->kind != ARRAY) sizeOf(type);
    inStaticData = 1;
    size = initialise(type);
    inStaticData = 0;
    if (!type->size) symbol->type = derive(type->base, ARRAY, size);
    for (; pendingStrings; pendingStrings = pendingStrings->next) {
        mayFlush();
        define(pendingStrings, here());
        for (size = 1; size < pendingStrings->type->size; size++) emit(pendingStrings->name[size]);
        emit(0);
    }
    scopedStart = scoped;
}

static void staticVariable(Symbol *symbol) {
    unsigned skip = inFunction ? emitForward(OP_JUMP, 0) : 0;
    if (symbol->kind == S_DEFINED) {
        if (token == '=') failAbout(symbol->name, "is defined twice; declare it extern first");
        return;
    }
    define(symbol, here());
    if (accept('=')) emitObject(symbol);
    else emitZeros(sizeOf(symbol->type));
    resolve(skip);
}

static void placeLocal(Symbol *symbol) {
    if (sizeOf(symbol->type) > 0x7000 - frameBytes) fail("the local variables are too large");
    frameBytes += symbol->type->size;
    if (frameBytes > largestFrame) largestFrame = frameBytes;
    symbol->value = (FRAME_BIAS - frameBytes) & 0xFFFFu;
}

// The initialiser of a local array or record is constant data, which is copied.
static void localVariable(Symbol *symbol) {
    Target target;
    unsigned skip, data;
    int isInitialised = accept('=');
    if (isInitialised && (symbol->type->kind == ARRAY || (symbol->type->kind == RECORD && token == '{'))) {
        skip = emitForward(OP_JUMP, 0);
        data = here();
        symbol->value = FRAME_BIAS;
        emitObject(symbol);
        resolve(skip);
        placeLocal(symbol);
        emitOpWord(OP_ADDRESS, symbol->value);
        emitOp(OP_PUSH);
        setValue(CONSTANT, data, intType);
        copyBytes(symbol->type->size);
        return;
    }
    placeLocal(symbol);
    if (!isInitialised) return;
    setValue(LOCAL, symbol->value, symbol->type);
    holdTarget(&target);
    skip = accept('{');
    assignment();
    if (skip) expect('}');
    store(&target);
}

// The parameters are listed from the last, which is nearest to the frame unless the function is variadic.
static void placeParameters(Symbol *parameter, Type *function) {
    unsigned at = 0, size;
    for (; parameter; parameter = parameter->next) {
        size = stackSize(parameter->type);
        parameter->kind = S_LOCAL;
        parameter->value = FRAME_BIAS + LINKAGE_BYTES + (function->kind == VARIADIC ? function->size - at - size : at);
        at += size;
    }
}

static void functionBody(Symbol *function, Symbol *parameters) {
    unsigned frameSize;
    resultType = function->type->base;
    resultAddress = here();
    if (resultType->kind == RECORD) emitZeros(sizeOf(resultType));
    define(function, here());
    placeParameters(locals = parameters, function->type);
    frameBytes = largestFrame = 0;
    frameSize = emitForward(OP_ENTER, 0);
    functionName = function->name;
    inFunction = 1;
    block();
    inFunction = 0;
    if (!strcmp(function->name, "main")) emitOpByte(OP_A_BYTE, 0);
    emitOp(OP_RETURN);
    resolveTo(frameSize, largestFrame);
    for (; labels; labels = labels->next)
        if (labels->kind == S_UNDEFINED) failAbout(labels->name, "is not a label");
    locals = NULL;
    advance();
}

static int isVague(Type *type) { return type->size == (type->kind == FUNCTION ? ANY_PARAMETERS : 0); }

// Declares a function or a variable of the whole program, perhaps again.
static Symbol *declareExternal(Symbol *declared) {
    Symbol *symbol = findPastMacros(*bucket(declared->name), declared->name);
    Type *type = declared->type, *old;
    if (!symbol) {
        symbol = addSymbol(bucket(declared->name), declared->name, type->kind < FUNCTION, 1);
        symbol->kind = S_UNDEFINED;
        symbol->type = type;
    }
    old = symbol->type;
    if (symbol->kind < S_DEFINED ||
        (old != type && (old->kind != type->kind || old->base != type->base || !(isVague(old) || isVague(type)))))
        failAbout(symbol->name, "was declared differently");
    if (!isVague(type)) symbol->type = type;
    if (inFunction && find(locals, symbol->name)) refuse("an extern that hides a local");
    return symbol;
}

static void declaration(void) {
    // At file scope, a function may leave out `int`.
    int hasType = token != T_NAME || startsType();
    Type *base = hasType ? specifiers() : intType;
    int class = hasType ? storage : 0, hasConst = hasType && isConst;
    if (!inFunction && (class == T_AUTO || class == T_REGISTER)) fail("auto or register is outside any function");
    if (accept(';')) return;
    do {
        Symbol *declared = namedDeclarator(base), *symbol;
        Type *type = declared->type;
        if (!hasType && type->kind < FUNCTION) failAbout(declared->name, "is not a type");
        int access = !hasConst || type->kind >= POINTER ? WRITABLE : token == '=' ? READ_ONLY : WRITABLE_ONCE;
        mayFlush();
        if (class == T_TYPEDEF) {
            symbol = declare(declared->name, S_TYPE, type);
        } else if (!inFunction || class == T_EXTERN || type->kind >= FUNCTION) {
            symbol = declareExternal(declared);
            if (type->kind < FUNCTION) {
                if (class != T_EXTERN || token == '=') staticVariable(symbol);
            } else if (token == '{' && !inFunction) {
                functionBody(symbol, declared->next);
                return;
            }
        } else if (class == T_STATIC) {
            staticVariable(symbol = declare(declared->name, S_UNDEFINED, type));
        } else {
            localVariable(symbol = declare(declared->name, S_LOCAL, type));
        }
        if (access != WRITABLE) *afterName(symbol) = access;
    } while (accept(','));
    expect(';');
}
