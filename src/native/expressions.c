// The grammar of expressions. Each function leaves its result as the latest value.

// While a static initialiser is parsed, its strings wait here, since they cannot go in the midst of it.
static Symbol *pendingStrings;
static int inStaticData;

// Writes adjacent string constants without a final zero, and gives their length.
static unsigned emitStrings(void) {
    unsigned length = 0;
    for (; token == T_STRING; advance()) {
        for (unsigned i = 0; i < number; i++) emit(text[i]);
        length += number;
    }
    return length;
}

// A pending string's bytes follow its empty name.
static void stringConstant(void) {
    unsigned skip, length, start = waiting;
    if (inStaticData && !muted) {
        length = emitStrings();
        forward = addSymbol(&pendingStrings, "", length, 0);
        forward->kind = S_UNDEFINED;
        forward->type = arrayOf(byteType, length + 1);
        memcpy(forward->name + 1, window + start, length);
        waiting = start;
        setValue(FORWARD, 0, pointerTo(byteType));
        return;
    }
    skip = emitForward(OP_STRING, 0);
    length = emitStrings();
    emit(0);
    resolve(skip);
    // Only sizeof needs the length, and each array type takes room in the table.
    if (muted) setValue(INDIRECT, 0, arrayOf(byteType, length + 1));
    else setComputed(pointerTo(byteType));
}

static void nameValue(void) {
    Symbol *symbol = meaning();
    if (!symbol || symbol->kind == S_TYPE) failAbout(text, symbol ? "is a type" : "is not declared");
    setValue(symbol->kind == S_LOCAL ? LOCAL : GLOBAL, symbol->value, symbol->type);
    if (symbol->kind == S_CONSTANT || valueType->kind >= FUNCTION) place = CONSTANT;
    else variable = symbol;
    if (symbol->kind == S_UNDEFINED) {
        forward = symbol;
        place = FORWARD;
        if (valueType->kind < FUNCTION) {
            loadForward();
            place = INDIRECT;
        }
    }
}

// Arguments are pushed from the left. A variadic function gets them reversed, so that it can find the first.
static void call(void) {
    Type *function;
    Symbol *callee = forward;
    unsigned address, size, bytes = 0;
    int calleePlace, hasRecord = 0;
    if (valueType->kind < FUNCTION) dereference();
    function = valueType;
    if (function->kind < FUNCTION) fail("expected a function");
    calleePlace = place;
    address = offset;
    if (place == COMPUTED) push();
    if (token != ')') {
        do {
            assignment();
            load();
            bytes += size = stackSize(valueType);
            if (valueType->kind == RECORD) {
                emitOpWord(OP_PUSH_BLOCK, size);
                hasRecord = 1;
            } else {
                emitOp(OP_PUSH);
            }
            if (bytes > 250) fail("the arguments are too large");
        } while (accept(','));
    }
    expect(')');
    if (function->kind == VARIADIC ? bytes < function->size
                                   : bytes != function->size && function->size != ANY_PARAMETERS)
        fail("the arguments do not match the prototype");
    if (function->kind == VARIADIC) {
        if (hasRecord) refuse("a struct passed to a variadic function");
        if (bytes > 2) emitOpByte(OP_REVERSE, bytes);
    }
    if (calleePlace == COMPUTED) {
        emitOpByte(OP_CALL_STACKED, bytes);
        bytes += 2;
    } else if (calleePlace == CONSTANT) {
        emitOpWord(OP_CALL, address);
    } else {
        emitOp(OP_CALL);
        emitAddress(callee);
    }
    emit(bytes);
    setComputed(function->base);
}

// __primitive(instruction, argument...) is how the library reaches the interpreter's own routines.
static void primitive(void) {
    int op;
    expect('(');
    op = constant();
    expect(',');
    for (assignment(); accept(','); assignment()) push();
    load();
    expect(')');
    emitOp(op);
    setComputed(intType);
}

static void member(void) {
    Symbol *symbol;
    needName();
    if (valueType->kind != RECORD) fail("expected a struct or union");
    if (!(symbol = find(valueType->members, text))) failAbout(text, "is not a member");
    setValue(place == COMPUTED ? INDIRECT : place == CONSTANT ? GLOBAL : place, offset + symbol->value, symbol->type);
    advance();
}

static void increment(int op, int givesOld) {
    Target target;
    unsigned step = valueType->kind == POINTER ? sizeOf(valueType->base) : 1;
    if (op == T_DECREMENT) step = -step & 0xFFFFu;
    needScalar(valueType);
    holdTarget(&target);
    applyConstant(OP_ADD, step, 0);
    store(&target);
    if (!givesOld) return;
    setValue(COMPUTED, -step, target.type->size == 1 ? intType : target.type);
    convert(target.type);
}

static void postfix(void) {
    Operand array;
    for (;;) {
        int op = token;
        if (accept('(')) {
            call();
        } else if (accept('[')) {
            holdOperand(&array);
            expression();
            combine(&array, OP_ADD);
            dereference();
            expect(']');
        } else if (op == '.' || op == T_ARROW) {
            if (op == T_ARROW) dereference();
            advance();
            member();
        } else if (op == T_INCREMENT || op == T_DECREMENT) {
            advance();
            increment(op, 1);
        } else {
            return;
        }
    }
}

// What follows an opening parenthesis: a cast, an expression or, for sizeof, a type alone.
static void parenthesised(int allowsType) {
    Type *type;
    if (!startsType()) {
        expression();
        expect(')');
        postfix();
        return;
    }
    type = typeName();
    expect(')');
    if (!allowsType) {
        unary();
        if (type != voidType) {
            decay();
            convert(type);
            return;
        }
    }
    setComputed(type);
}

static void prefix(int op) {
    if (op == T_SIZEOF) {
        muted++;
        if (accept('(')) parenthesised(1);
        else unary();
        muted--;
        setValue(CONSTANT, sizeOf(valueType), unsignedType);
        return;
    }
    if (op != T_MUL && op != T_AND && op != T_INCREMENT && op != T_DECREMENT && op != '!' && op != '~' && op != T_SUB &&
        op != T_ADD)
        fail("expected an expression");
    unary();
    if (op == T_MUL) {
        dereference();
    } else if (op == T_AND) {
        if (valueType->kind >= FUNCTION) decay();
        else takeAddress();
    } else if (op == T_INCREMENT || op == T_DECREMENT) {
        increment(op, 0);
    } else {
        fetch();
        needScalar(valueType);
        if (op == '!' && place == CONSTANT) {
            offset = !offset;
        } else if (op == '!') {
            load();
            emitOp(OP_NOT);
        } else if (op != T_ADD) {
            applyConstant(OP_XOR, 0xFFFFu, 0);
            applyConstant(OP_ADD, op == T_SUB, 0);
        }
        if (op == T_SUB && valueType == smallLongType && place == CONSTANT && offset == 0x8000u) valueType = intType;
        valueType = op == '!' ? intType : commonType(valueType, intType);
    }
}

static void unary(void) {
    int op = token;
    nest();
    if (op == T_NAME || op == T_NUMBER) {
        if (op == T_NAME) nameValue();
        else setValue(CONSTANT, number, numberType);
        advance();
        postfix();
    } else if (op == T_STRING) {
        stringConstant();
        postfix();
    } else {
        advance();
        if (op == '(') parenthesised(0);
        else if (op == T_PRIMITIVE) primitive();
        else prefix(op);
    }
    nesting--;
}

static int precedence(void) {
    static char levels[] = {3, 4, 5, 6, 6, 7, 7, 7, 7, 8, 8, 9, 9, 10, 10, 10, 2, 1};
    return token <= T_EITHER ? levels[token] : 0;
}

static void binary(int lowest);

static void logical(int decider, int level) {
    unsigned decided;
    int isKnown, isDecided;
    fetch();
    isKnown = place == CONSTANT;
    isDecided = isKnown && (offset != 0) == decider;
    decided = isKnown ? 0 : jumpIf(decider, 0);
    muted += isDecided;
    binary(level + 1);
    fetch();
    muted -= isDecided;
    if (isDecided || (isKnown && place == CONSTANT)) {
        setValue(CONSTANT, isDecided ? decider : offset != 0, intType);
        return;
    }
    loadScalar();
    resolve(decided);
    emitOp(OP_NOT);
    emitOp(OP_NOT);
    setComputed(intType);
}

static void binary(int lowest) {
    Operand left;
    int level, op;
    unary();
    while ((level = precedence()) >= lowest) {
        op = token;
        advance();
        nest();
        if (op >= T_BOTH) {
            logical(op == T_EITHER, level);
        } else {
            holdOperand(&left);
            binary(level + 1);
            combine(&left, op);
        }
        nesting--;
    }
}

// If the condition of ?: is a constant, an arm may stay one too.
static void finishArm(int isKnown) {
    decay();
    if (valueType == voidType) return;
    if (isKnown) fetch();
    else load();
}

static void conditional(void) {
    Type *type;
    unsigned otherwise = 0, end = 0, firstOffset;
    int isKnown, holds, firstPlace;
    binary(1);
    if (!accept('?')) return;
    nest();
    fetch();
    isKnown = place == CONSTANT;
    holds = isKnown && offset;
    if (!isKnown) otherwise = jumpIf(0, 0);
    muted += isKnown - holds;
    expression();
    finishArm(isKnown);
    muted -= isKnown - holds;
    type = valueType;
    firstPlace = place;
    firstOffset = offset;
    expect(':');
    if (!isKnown) end = emitForward(OP_JUMP, 0);
    resolve(otherwise);
    muted += holds;
    conditional();
    finishArm(isKnown);
    muted -= holds;
    resolve(end);
    if (valueType->kind == POINTER && (type->kind != POINTER || type->base == voidType)) type = valueType;
    else if (type->kind < POINTER && type != voidType) type = commonType(type, valueType);
    if (holds) setValue(firstPlace, firstOffset, type);
    valueType = type;
    nesting--;
}

static void assignment(void) {
    Target target;
    Operand left;
    int op;
    conditional();
    if (token != '=' && token != T_UPDATE) return;
    op = token == '=' ? -1 : (int)number;
    nest();
    advance();
    holdTarget(&target);
    if (op >= 0) holdOperand(&left);
    assignment();
    if (op >= 0) combine(&left, op);
    store(&target);
    nesting--;
}

static void expression(void) {
    do assignment();
    while (accept(','));
}

static unsigned constant(void) {
    unsigned start = waiting;
    conditional();
    if (place != CONSTANT || waiting != start) fail("expected a constant");
    return offset;
}

// The condition of #if may come between any two tokens, so the value that was being built is kept.
static int conditionHolds(void) {
    int oldPlace = place, holds;
    unsigned oldOffset = offset;
    Type *oldType = valueType;
    holds = constant() != 0;
    setValue(oldPlace, oldOffset, oldType);
    return holds;
}
