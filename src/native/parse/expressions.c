// The grammar of expressions. Each function gives a tree.
static Byte unevaluated;   // not 0 within the operand of sizeof
static Label plainString;  // the latest string constant, if it has no %
static Byte sawPercent, sawCountConversion;

// Gives the bytes of a run of T_STRING, which are written unless they are only to be counted.
static Word emitStrings(int onlyCounts) {
    Word length = 0;
    sawPercent = 0;
    for (;; advance()) {
        if (token == T_FUNCTION) number = strlen(strcpy(piece, currentFunction ? spell(currentFunction->name) : ""));
        else if (token != T_STRING) return length;
        length = addSizes(length, number);
        for (char *from = piece; number && !onlyCounts; number--) {
            if (*from == '%') {
                sawPercent = 1;
                sawCountConversion |= from[1] == 'n';
            }
            emit(*from++);
        }
    }
}

static int startsString(void) { return token == T_STRING || token == T_FUNCTION; }

static Node *stringConstant(void) {
    Label label;
    // Only sizeof needs the length, and each array type takes room in the table.
    if (unevaluated) return newNode(N_AT, arrayOf(byteType, emitStrings(1) + 1), NULL, NULL);
    emitRecord(R_STRINGS);
    emitRecordWith(R_LABEL, label = newLabel());
    emitStrings(0);
    emit(0);
    emitRecord(R_CODE);
    plainString = sawPercent ? 0 : label;
    return newTerms(N_SUM, pointerTo(byteType), NULL, label, 0);
}

// As in C89, a call declares a function. Any other name is an error, which is reported once in a function.
static Symbol *undeclared(Word name) {
    Symbol *symbol = addLasting(currentFunction ? &locals : bucket(name), name);
    symbol->kind = S_STATIC;
    symbol->value = name;
    symbol->type = token == '(' ? derive(intType, FUNCTION, ANY_PARAMETERS) : intType;
    if (token != '(') complainAt(previousLine, spell(name), "is not declared");
    return symbol;
}

static Node *symbolValue(Symbol *symbol) {
    Type *type = symbol->type;
    Node *node;
    if (symbol->kind == S_TYPE) failAbout(symbol->name, "is a type");
    if (symbol->kind == S_CONSTANT) return newNumber(symbol->value, type);
    if (symbol->kind == S_LOCAL) node = newTerms(N_AT, type, &framePointer, 0, symbol->value);
    else node = newTerms(type->kind < FUNCTION ? N_AT : N_SUM, type, NULL, symbol->value, 0);
    node->flags = &symbol->flags;
    return node;
}

static Node *nameValue(void) {
    Word name = takeName();
    Symbol *symbol = meaning(name);
    return symbolValue(symbol ? symbol : undeclared(name));
}

// A program that prints only plain text need not link the library's printf.
static void simplifyPrintf(Node *callee, Node *arguments) {
    Node *format = arguments->left;
    if (callee->label == NAME_PRINTF && callee->flags && *callee->flags & YIELDS && findGlobal(NAME_PLAIN_PRINTF) &&
        !arguments->right && isFixed(format) && plainString && format->label == plainString && !format->value)
        callee->label = NAME_PLAIN_PRINTF;
}

static Node *call(Node *callee) {
    Node *arguments = NULL, *node;
    Type *function;
    Word bytes = 0;
    Byte mayLackCount = 0;
    if (callee->type->kind < FUNCTION) callee = dereference(callee);
    function = callee->type;
    if (function->kind < FUNCTION) fail("expected a function");
    if (function->of.base->kind != VOID) sizeOf(function->of.base);
    if (token != ')') {
        do {
            Node *argument;
            sawCountConversion = 0;
            argument = assignment();
            mayLackCount |= sawCountConversion;
            if (argument->type->kind != RECORD) scalar(argument);
            bytes = addSizes(bytes, evenSize(argument->type));
            arguments = newNode(N_ARGUMENT, NULL, argument, arguments);
        } while (accept(','));
    }
    if (token == ')' && (function->kind == VARIADIC ? bytes < function->size
                                                    : bytes != function->size && function->size != ANY_PARAMETERS))
        fail("the arguments do not match the prototype");
    expect(')');
    // ElfC's %n has no argument, and prints the count. So does the library's, if it finds a null pointer.
    if (mayLackCount && function->kind == VARIADIC) {
        arguments = newNode(N_ARGUMENT, NULL, newNumber(0, intType), arguments);
        bytes += 2;
    }
    if (arguments) {
        simplifyPrintf(callee, arguments);
        if (arguments->left->type->kind == RECORD) bytes += 2;  // see pushArguments
    }
    node = newNode(N_CALL, function->of.base, bare(callee), arguments);
    node->value = bytes;
    return node;
}

static Node *member(Node *record) {
    static Byte memberFlags;
    Word name = takeName();
    Symbol *symbol;
    int isOfVariable = record->kind == N_AT && record->flags;
    if (record->type->kind != RECORD) fail("expected a struct or union");
    if (!(symbol = find(record->type->of.members, name))) failAt(previousLine, spell(name), "is not a member");
    if (record->kind != N_AT) record = objectAt(record, record->type);
    record->type = symbol->type;
    record->value += symbol->value;
    // ElfC lets a const member of a variable get its value from an assignment. Those are not counted here.
    memberFlags = IS_ASSIGNABLE;
    record->flags = isOfVariable ? &memberFlags : NULL;
    return record;
}

static Node *increment(Byte op, Node *target) {
    return update(op == T_INCREMENT ? T_ADD : T_SUB, target, newNumber(1, intType));
}

static Node *postfix(Node *node) {
    for (;;) {
        Byte op = token;
        if (op == '(') {
            advance();
            nest();
            node = call(node);
            nesting--;
        } else if (op == '[') {
            advance();
            nest();
            node = dereference(combine(T_ADD, node, expression()));
            nesting--;
            expect(']');
        } else if (op == '.' || op == T_ARROW) {
            advance();
            node = member(op == '.' ? node : dereference(node));
        } else if (op == T_INCREMENT || op == T_DECREMENT) {
            Type *type = node->type;
            node = increment(op, node);
            node = convert(combine(op == T_INCREMENT ? T_SUB : T_ADD, node, newNumber(1, intType)), type);
            advance();
        } else {
            return node;
        }
    }
}

// What follows an opening parenthesis: a cast, an expression or, for sizeof, a type alone.
static Node *parenthesised(int allowsType) {
    Node *node;
    Type *type;
    if (!startsType()) {
        node = expression();
        expect(')');
        return postfix(node);
    }
    type = typeName();
    expect(')');
    if (allowsType) return newNumber(0, type);
    node = unary();
    return type->kind == VOID ? asSum(decay(node), type) : convert(node, type);
}

static Node *sizeofValue(void) {
    Node *node;
    unevaluated++;
    node = accept('(') ? parenthesised(1) : unary();
    unevaluated--;
    return newNumber(isLong(node->type) ? 4 : sizeOf(node->type), unsignedType);
}

static Node *prefix(Byte op) {
    Node *node = unary();
    int isLeastInt;
    switch (op) {
    case T_MUL: return dereference(node);
    case T_AND: return node->type->kind >= FUNCTION ? decay(node) : addressOf(node, pointerTo(node->type));
    case '!': return comparedWithZero(T_EQ, node);
    case T_INCREMENT:
    case T_DECREMENT: return increment(op, node);
    case '~': return combine(T_XOR, node, newNumber(0xFFFFu, intType));
    }
    if (scalar(node)->type->kind == POINTER) fail("expected a number");
    isLeastInt = op == T_SUB && node->type == smallLongType && isNumber(node) && node->value == 0x8000u;
    return isLeastInt ? asSum(node, intType) : combine(op, newNumber(0, intType), node);
}

static Node *unary(void) {
    Byte op = token;
    Node *node;
    if (op == T_NAME) return postfix(nameValue());
    if (op >= T_NUMBER && op <= T_LONG_NUMBER) {
        node = newNumber(number, op == T_NUMBER ? intType : op == T_LONG_NUMBER ? smallLongType : unsignedType);
        advance();
        return postfix(node);
    }
    if (startsString()) return postfix(stringConstant());
    if (op != '(' && op != T_MUL && op != T_AND && op != '!' && op != T_INCREMENT && op != T_DECREMENT && op != '~' &&
        op != T_SUB && op != T_ADD && op != T_SIZEOF)
        fail("expected an expression");
    advance();
    nest();
    node = op == '(' ? parenthesised(0) : op == T_SIZEOF ? sizeofValue() : prefix(op);
    nesting--;
    return node;
}

static Node *binary(int lowest) {
    Node *left = unary();
    int level;
    while ((level = precedence(token)) >= lowest) {
        Byte op = token;
        Node *right;
        advance();
        nest();
        right = binary(level + 1);
        nesting--;
        left = op >= T_BOTH ? logical(op, left, right) : combine(op, left, right);
    }
    return left;
}

static Node *conditional(void) {
    Node *node = binary(1), *first;
    if (token != '?') return node;
    advance();
    nest();
    first = expression();
    expect(':');
    node = choose(node, first, conditional());
    nesting--;
    return node;
}

static Node *assignment(void) {
    Node *node = conditional(), *value;
    Byte op = number, isPlain = token == '=';
    if (!isPlain && token != T_UPDATE) return node;
    if (isPlain) needWritable(node);
    advance();
    nest();
    value = assignment();
    nesting--;
    return isPlain ? assign(node, value) : update(op, node, value);
}

static Node *expression(void) {
    Node *node = assignment();
    while (token == ',') {
        Node *last;
        advance();
        last = decay(assignment());
        node = newNode(N_COMMA, last->type, node, last);
    }
    return node;
}

static void failAsNoConstant(Node *node) {
    node = bare(node);
    fail((node->kind == T_DIV || node->kind == T_MOD) && isNumber(node->left) && isNumber(node->right)
             ? "division by zero"
             : "expected a constant");
}

static Word constant(void) {
    char *passing = passingStart;
    Node *node = scalar(conditional());
    if (!isNumber(node)) failAsNoConstant(node);
    passingStart = passing;
    return node->value;
}
