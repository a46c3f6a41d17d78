// Statements and blocks.
// The cases are tested after the body, in their order.
typedef struct {
    Case *cases;
    Label fallback;
} Switch;

static Switch *currentSwitch;
static Label breakLabel, continueLabel;

typedef struct {
    Symbol *outerLocals, *outerTags;
    Word frameBytes;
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

// What a full expression takes, and gives back once its code is written: its tree, and room for struct results.
static char *expressionStart;
static Word expressionFrame;

static Node *fullExpression(void) {
    expressionStart = passingStart;
    expressionFrame = frameBytes;
    return expression();
}

static void endExpression(void) {
    passingStart = expressionStart;
    frameBytes = expressionFrame;
}

static void test(int truth, Label label) {
    expect('(');
    branch(truthValue(fullExpression()), truth, label);
    endExpression();
    expect(')');
}

static void expressionStatement(void) {
    if (token != ';') {
        discard(fullExpression());
        endExpression();
    }
    expect(';');
}

// `asm("text");` or a #pragma.
static void assemblyText(void) {
    startText(currentFunction != NULL, fileName, lineNumber);
    if (token == T_PRAGMA) {
        emitText(piece, 1);
        advance();
        return;
    }
    advance();
    accept(T_VOLATILE);
    expect('(');
    if (token != T_STRING) fail("expected a string");
    for (; token == T_STRING; advance()) emitText(piece, 0);
    emitText("", 1);
    expect(')');
    expect(';');
}

static void blockItem(void) {
    blockDepth = braceDepth;
    if (token == T_PRAGMA) assemblyText();
    else if (startsType() && !(token == T_NAME && colonFollows())) declaration();
    else statement();
}

// Stops at the closing brace, so that the token after it is read in the outer scope.
static void block(void) {
    Scope scope;
    openScope(&scope);
    if (!braceDepth) outerLocals = NULL;  // a function's body shares the scope of its parameters
    advance();
    while (token != '}') {
        if (token == T_END) expect('}');
        blockItem();
    }
    closeScope(&scope);
}

static void ifStatement(void) {
    Label end = 0, otherwise;
    // A run of `else if` is a loop, so that its length is not nesting.
    do {
        test(0, otherwise = newLabel());
        statement();
        if (token == T_ELSE && !isUnreachable) emitJump(end ? end : (end = newLabel()));
        placeLabel(otherwise);
        if (!accept(T_ELSE)) break;
        otherwise = 0;
    } while (accept(T_IF));
    if (!otherwise) statement();
    if (end) placeLabel(end);
}

// Writes the body and the label after it. Gives the label for the end of the loop.
static Label loopBody(Label start) {
    Label outerBreak = breakLabel, outerContinue = continueLabel, end;
    breakLabel = end = newLabel();
    continueLabel = newLabel();
    placeLabel(start);
    statement();
    placeLabel(continueLabel);
    breakLabel = outerBreak;
    continueLabel = outerContinue;
    return end;
}

// The step and the condition come after the body, so that a round takes one jump. Their trees start at `trees`.
static void loop(Node *condition, Node *step, char *trees) {
    Label start = newLabel(), entry = newLabel(), end;
    char *treesEnd = passingStart;
    Word frame = frameBytes;
    expect(')');
    if (!isNumber(condition) || !condition->value) emitJump(entry);
    end = loopBody(start);
    if (passingStart == treesEnd) treesEnd = trees;
    else treesEnd = passingStart;
    discard(step);
    placeLabel(entry);
    branch(condition, 1, start);
    placeLabel(end);
    passingStart = treesEnd;
    frameBytes = frame;
}

static void whileStatement(void) {
    char *trees = passingStart;
    expect('(');
    loop(truthValue(expression()), NULL, trees);
}

static void forStatement(void) {
    Scope scope;
    Node *condition;
    char *trees;
    openScope(&scope);
    expect('(');
    if (startsType()) declaration();
    else expressionStatement();
    trees = passingStart;
    condition = token == ';' ? newNumber(1, intType) : truthValue(expression());
    expect(';');
    loop(condition, token == ')' ? NULL : expression(), trees);
    closeScope(&scope);
}

static void doStatement(void) {
    Label start = newLabel(), end = loopBody(start);
    if (!accept(T_WHILE)) failToFind("while");
    test(1, start);
    placeLabel(end);
    expect(';');
}

static void switchStatement(void) {
    Switch inner, *outer = currentSwitch;
    Label outerBreak = breakLabel, tests = newLabel();
    expect('(');
    load(truthValue(fullExpression()));
    endExpression();
    expect(')');
    emitJump(tests);
    inner.cases = NULL;
    inner.fallback = 0;
    currentSwitch = &inner;
    breakLabel = newLabel();
    statement();
    emitJump(breakLabel);
    placeLabel(tests);
    emitCases(inner.cases);
    if (inner.fallback) emitJump(inner.fallback);
    placeLabel(breakLabel);
    breakLabel = outerBreak;
    currentSwitch = outer;
}

static void caseLabel(void) {
    Label label = newLabel();
    int isDefault = token == T_DEFAULT;
    Word value;
    Case **last;
    advance();
    value = isDefault ? 0 : constant();
    placeLabel(label);
    if (!currentSwitch) {
        if (!isRecovering) fail("a case is outside any switch");
    } else if (isDefault) {
        if (currentSwitch->fallback) fail("the case is repeated");
        currentSwitch->fallback = label;
    } else {
        for (last = &currentSwitch->cases; *last; last = &(*last)->next)
            if ((*last)->value == value) fail("the case is repeated");
        *last = allocatePassing(sizeof(Case));
        (*last)->value = value;
        (*last)->label = label;
    }
}

static Symbol *gotoLabel(void) {
    Word name = takeName();
    Symbol *symbol = find(gotoLabels, name);
    if (!symbol) (symbol = addPassing(&gotoLabels, name))->value = newLabel();
    return symbol;
}

static void returnStatement(void) {
    Type *type = currentFunction->type->of.base;
    if (token != ';') {
        Node *value = fullExpression();
        if (type->kind == RECORD) load(assign(newTerms(N_AT, type, NULL, resultLabel, 0), value));
        else if (type->kind == VOID) discard(value);
        else load(convert(value, type));
        endExpression();
    }
    emitReturn();
}

static void jumpStatement(Byte word) {
    if (word == T_RETURN) {
        returnStatement();
    } else {
        Label label = word == T_GOTO ? gotoLabel()->value : word == T_BREAK ? breakLabel : continueLabel;
        if (!label && !isRecovering) fail("break or continue is outside any loop");
        emitJump(label);
    }
    expect(';');
}

// What may stand before a statement.
static void labels(void) {
    for (;;) {
        if (token == T_PRAGMA) {
            assemblyText();
            continue;
        }
        if (token == T_CASE || token == T_DEFAULT) {
            caseLabel();
        } else if (token == T_NAME && colonFollows()) {
            Symbol *label = gotoLabel();
            label->flags |= IS_PRIVATE;
            define(label);
        } else {
            return;
        }
        expect(':');
    }
}

static void statement(void) {
    Byte word;
    blockDepth = braceDepth;
    labels();
    word = token;
    nest();
    if (word == '{') {
        block();
        advance();
    } else if (word == T_ASM) {
        assemblyText();
    } else if (word < T_IF || word > T_GOTO) {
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
