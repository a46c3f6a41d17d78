// Statements and blocks.

// A switch jumps from test to test, each of which stands at its case, with the value in A.
typedef struct {
    unsigned nextTest;  // a chain
    unsigned fallback;  // the address of `default`, or 0
    Symbol *cases;      // their values, to find a repeated one
} Switch;

static Switch *currentSwitch;
static unsigned *breaks, *continues;  // the chains of the innermost statements that take them

typedef struct {
    Symbol *outerLocals, *outerTags;
    unsigned frameBytes;
} Scope;

static void openScope(Scope *scope) {
    scope->outerLocals = outerLocals;
    scope->outerTags = outerTags;
    scope->frameBytes = frameBytes;
    outerLocals = locals;
    outerTags = tags;
}

static void closeScope(Scope *scope) {
    locals = outerLocals;
    tags = outerTags;
    outerLocals = scope->outerLocals;
    outerTags = scope->outerTags;
    frameBytes = scope->frameBytes;
}

// Stops at the closing brace, so that the token after it is read in the outer scope.
static void block(void) {
    Scope scope;
    openScope(&scope);
    advance();
    while (token != '}') {
        if (token == T_END) expect('}');
        if (startsType()) declaration();
        else statement();
    }
    closeScope(&scope);
}

static void test(void) {
    expect('(');
    expression();
    expect(')');
}

// Gives the chain of its breaks, added to `exits`. `continue` goes to the end of the body.
static unsigned loopBody(unsigned exits) {
    unsigned *outerBreaks = breaks, *outerContinues = continues, repeats = 0;
    breaks = &exits;
    continues = &repeats;
    statement();
    resolve(repeats);
    breaks = outerBreaks;
    continues = outerContinues;
    return exits;
}

static void ifStatement(void) {
    unsigned end = 0, otherwise;
    // A run of `else if` is a loop, so that its length is not nesting.
    for (;;) {
        test();
        otherwise = jumpIf(0, 0);
        statement();
        if (!accept(T_ELSE)) break;
        end = emitForward(OP_JUMP, end);
        resolve(otherwise);
        otherwise = 0;
        if (!accept(T_IF)) {
            statement();
            break;
        }
    }
    resolve(otherwise);
    resolve(end);
}

static void whileStatement(void) {
    unsigned start = here(), exits;
    test();
    exits = loopBody(jumpIf(0, 0));
    emitOpWord(OP_JUMP, start);
    resolve(exits);
}

static void doStatement(void) {
    unsigned start = here(), exits = loopBody(0);
    if (!accept(T_WHILE)) failAbout("while", "is missing");
    test();
    resolveTo(jumpIf(1, 0), start);
    resolve(exits);
    expect(';');
}

static void expressionStatement(void) {
    if (token != ';') expression();
    expect(';');
}

static void forStatement(void) {
    Scope scope;
    unsigned start, step, body, exits = 0;
    openScope(&scope);
    expect('(');
    if (startsType()) declaration();
    else expressionStatement();
    step = start = here();
    if (token == ';') setValue(CONSTANT, 1, intType);
    else expression();
    expect(';');
    if (token == ')') {
        exits = jumpIf(0, 0);
    } else {
        body = jumpIf(1, 0);
        exits = emitForward(OP_JUMP, 0);
        step = here();
        expression();
        emitOpWord(OP_JUMP, start);
        resolve(body);
    }
    expect(')');
    exits = loopBody(exits);
    emitOpWord(OP_JUMP, step);
    resolve(exits);
    closeScope(&scope);
}

static void switchStatement(void) {
    Switch inner, *outer = currentSwitch;
    unsigned *outerBreaks = breaks, exits = 0;
    test();
    loadScalar();
    inner.nextTest = emitForward(OP_JUMP, 0);
    inner.fallback = 0;
    inner.cases = NULL;
    currentSwitch = &inner;
    breaks = &exits;
    statement();
    resolveTo(inner.nextTest, inner.fallback ? inner.fallback : here());
    resolve(exits);
    breaks = outerBreaks;
    currentSwitch = outer;
}

static void caseLabel(int isDefault) {
    unsigned skip, value;
    if (!currentSwitch) fail("a case is outside any switch");
    if (isDefault) {
        if (currentSwitch->fallback) fail("the case is repeated");
        currentSwitch->fallback = here();
    } else {
        value = constant();
        for (Symbol *other = currentSwitch->cases; other; other = other->next)
            if (other->value == value) fail("the case is repeated");
        addSymbol(&currentSwitch->cases, "", 0, 0)->value = value;
        skip = emitForward(OP_JUMP, 0);
        resolve(currentSwitch->nextTest);
        emitOpWord(OP_CASE, value);
        currentSwitch->nextTest = emitLink(0);
        resolve(skip);
    }
}

static Symbol *label(void) {
    Symbol *symbol;
    needName();
    if (!(symbol = find(labels, text))) (symbol = addSymbol(&labels, text, 0, 0))->kind = S_UNDEFINED;
    advance();
    return symbol;
}

static void returnStatement(void) {
    int isRecord = resultType->kind == RECORD;
    if (token != ';') {
        if (isRecord) {
            emitOpWord(OP_A_WORD, resultAddress);
            emitOp(OP_PUSH);
        }
        expression();
        if (resultType != voidType) {
            convert(resultType);
            load();
        }
        if (isRecord) copyBytes(resultType->size);
    }
    emitOp(OP_RETURN);
}

static void jumpStatement(int word) {
    unsigned *chain = word == T_BREAK ? breaks : continues;
    if (word == T_RETURN) {
        returnStatement();
    } else if (word == T_GOTO) {
        emitOp(OP_JUMP);
        emitAddress(label());
    } else {
        if (!chain) fail("break or continue is outside any loop");
        *chain = emitForward(OP_JUMP, *chain);
    }
    expect(';');
}

static void statement(void) {
    int word;
    for (;; expect(':')) {
        mayFlush();
        word = token;
        if (word == T_NAME && skipBlanks() == ':') define(label(), here());
        else if (accept(T_CASE) || accept(T_DEFAULT)) caseLabel(word == T_DEFAULT);
        else break;
    }
    nest();
    if (word == '{') {
        block();
        advance();
    } else if (word < T_IF || word > T_GOTO || word == T_ELSE) {
        expressionStatement();
    } else {
        advance();
        if (word == T_IF) ifStatement();
        else if (word == T_WHILE) whileStatement();
        else if (word == T_DO) doStatement();
        else if (word == T_FOR) forStatement();
        else if (word == T_SWITCH) switchStatement();
        else jumpStatement(word);
    }
    nesting--;
}
