// Declarations of variables and functions.

// A function that returns a struct leaves it in one variable of the file, from which its caller copies it at once.
static Label resultLabel;
static Word resultSize;
static Byte blockDepth;  // the depth of braces at the start of the latest statement or declaration

static void publish(Symbol *symbol) {
    if (!(symbol->flags & IS_PRIVATE)) emitRecordWith(R_PUBLIC, symbol->value);
}

static void define(Symbol *symbol) {
    if (symbol->flags & IS_DEFINED) complainAbout(symbol->name, "is defined twice");
    symbol->flags |= IS_DEFINED;
    publish(symbol);
    placeLabel(symbol->value);
}

// Defines the file's variables that no declaration has initialised.
static void finishVariables(void) {
    for (Word name = 0; name < job.nameCount; name++) {
        Symbol *symbol = findGlobal(name);
        if (!symbol || (symbol->flags & (IS_TENTATIVE | IS_DEFINED)) != IS_TENTATIVE) continue;
        if (!symbol->type->size) complainAbout(symbol->name, "has no size");
        publish(symbol);
        emitRecordWithTwo(R_ZEROED, symbol->value, symbol->type->size);
    }
    if (resultLabel) emitRecordWithTwo(R_ZEROED, resultLabel, resultSize);
}

// Its data lies among the function's code.
static void localStatic(Symbol *symbol) {
    symbol->value = newLabel();
    if (accept('=')) {
        Label after = newLabel();
        emitJump(after);
        placeLabel(symbol->value);
        initialiseVariable(symbol, NULL);
        placeLabel(after);
    } else {
        symbol->flags |= IS_ASSIGNABLE;
        emitRecordWithTwo(R_ZEROED, symbol->value, sizeOf(symbol->type));
    }
}

// The frame is ElfC's, since assembly text finds variables by their offsets.
static void localVariable(Symbol *symbol) {
    Type *base = symbol->type;
    Label offset = 0;
    Word reserved;
    while (base->kind == POINTER || base->kind == ARRAY) base = base->of.base;
    if (!frameBytes && base->kind == RECORD) reserveFrame(2);
    // An array without a length can be placed only after its initialiser.
    if (token == '=' && !symbol->type->size) offset = newLabel();
    else symbol->value = reserveFrame(evenSize(symbol->type));
    reserved = frameBytes;
    if (accept('=')) initialiseVariable(symbol, newTerms(N_AT, symbol->type, &framePointer, offset, symbol->value));
    else symbol->flags |= IS_ASSIGNABLE;
    if (offset) emitRecordWithTwo(R_SET, offset, symbol->value = reserveFrame(evenSize(symbol->type)));
    else frameBytes = reserved;
}

static void oldStyleDeclarations(Symbol *parameters) {
    while (token != '{') {
        Type *base = specifiers();
        do {
            Symbol *declared = namedDeclarator(base), *parameter = find(parameters, declared->name);
            if (!parameter) failAbout(declared->name, "is not a parameter");
            parameter->type = parameterType(declared->type);
        } while (accept(','));
        expect(';');
    }
}

static void placeParameters(Symbol *parameter) {
    for (Word at = FRAME_BIAS; parameter; parameter = parameter->next) {
        if (parameter->name && find(parameter->next, parameter->name))
            complainAbout(parameter->name, "is declared twice");
        parameter->kind = S_LOCAL;
        parameter->value = at;
        at += evenSize(parameter->type);
    }
}

static Symbol *fileTags;  // the head of the list outside the function

static void leaveFunction(void) {
    currentFunction = locals = outerLocals = outerTags = gotoLabels = NULL;
    tags = fileTags;
    isRecovering = 0;
}

static void functionBody(Symbol *function, Symbol *parameters) {
    Label frameSize = newLabel();
    Type *result = function->type->of.base;
    oldStyleDeclarations(parameters);
    placeParameters(parameters);
    if (result->kind == RECORD) {
        if (!resultLabel) resultLabel = newLabel();
        if (sizeOf(result) > resultSize) resultSize = result->size;
    }
    define(function);
    emitRecord(R_ENTER);
    emitSum(frameSize, 0);
    frameBytes = largestFrame = 0;
    currentFunction = function;
    locals = parameters;
    fileTags = tags;
    if (function->name == NAME_MAIN && job.hasText && job.hasAsm) {
        startText(1, fileName, lineNumber);
        emitText("#ifdef BRKPT_ADDR\n load r1,BRKPT_ADDR\n#endif", 1);  // the monitor that BRKPT enters
        resumeBytecode();
    }
    block();
    // A function that ends with assembly text returns what that left.
    if (function->name == NAME_MAIN && !isUnreachable && !inMachineCode) load(newNumber(0, intType));
    emitReturn();
    emitRecordWithTwo(R_SET, frameSize, largestFrame);
    for (Symbol *label = gotoLabels; label; label = label->next)
        if (!(label->flags & IS_DEFINED)) complainAbout(label->name, "is not a label");
    leaveFunction();
    advance();
}

// Declares a function or a variable of the whole file, perhaps again.
static Symbol *declareExternal(Word name, Type *type, Byte class) {
    Symbol *global = findGlobal(name), *symbol = currentFunction ? NULL : global;
    if (!symbol || symbol->flags & YIELDS) {
        Symbol *local = find(locals, name);
        symbol = local && local->kind == S_STATIC && local->value == name ? local : declare(name, S_STATIC, type);
        symbol->value = name;
    } else if (symbol->kind != S_STATIC || !areCompatible(symbol->type, type)) {
        failAbout(name, "was declared differently");
    }
    if (!isVague(type)) symbol->type = type;
    else if (global && global->kind == S_STATIC && areCompatible(global->type, type)) symbol->type = global->type;
    if (class == T_STATIC) symbol->flags |= IS_PRIVATE;
    return symbol;
}

static void globalVariable(Symbol *symbol, Byte class) {
    if (accept('=')) {
        symbol->flags &= ~IS_ASSIGNABLE;
        define(symbol);
        initialiseVariable(symbol, NULL);
    } else if (class != T_EXTERN && !(symbol->flags & IS_DEFINED)) {
        if (symbol->type->kind == VOID) sizeOf(symbol->type);
        symbol->flags |= IS_TENTATIVE | IS_ASSIGNABLE;
    }
}

static void declaration(void) {
    // At file scope, a function may leave out `int`.
    int hasType = token != T_NAME || startsType();
    Type *base = hasType ? specifiers() : intType;
    Byte class = hasType ? storage : 0;
    if (!currentFunction && (class == T_AUTO || class == T_REGISTER)) fail("auto or register is outside any function");
    if (accept(';')) return;
    do {
        Symbol *declared = namedDeclarator(base);
        Type *type = declared->type;
        Word name = declared->name;
        if (!hasType && type->kind < FUNCTION) failAt(previousLine, spell(name), "is not a type");
        if (class == T_TYPEDEF) {
            declare(name, S_TYPE, type);
        } else if (type->kind >= FUNCTION) {
            Symbol *function = declareExternal(name, type, class);
            if (!currentFunction && (token == '{' || (isVague(type) && declared->next && startsType()))) {
                functionBody(function, declared->next);
                return;
            }
        } else if (!currentFunction) {
            globalVariable(declareExternal(name, type, class), class);
        } else if (class == T_EXTERN) {
            declareExternal(name, type, class);
        } else if (class == T_STATIC) {
            localStatic(declare(name, S_STATIC, type));
        } else {
            localVariable(declare(name, S_LOCAL, type));
        }
    } while (accept(','));
    expect(';');
}
