// Code for values and operators. The latest value is only described until its use is known.
enum {
    CONSTANT,  // `offset` itself
    COMPUTED,  // A + offset
    FORWARD,   // the address of `forward`, which is not defined yet
    LOCAL,     // the object at `offset` from the frame pointer
    GLOBAL,    // the object at address `offset`
    INDIRECT   // the object at address A + offset
};

// Offsets are kept within 16 bits, also where the host's int is wider.
static int place;
static unsigned offset;
static Type *valueType;
static Symbol *forward;
static Symbol *variable;  // the variable that the value is, if any

static void setValue(int newPlace, unsigned newOffset, Type *type) {
    place = newPlace;
    offset = newOffset & 0xFFFFu;
    valueType = type;
    variable = NULL;
}

static void setComputed(Type *type) { setValue(COMPUTED, 0, type); }

static void loadForward(void) {
    emitOp(OP_A_WORD);
    emitAddress(forward);
    setComputed(valueType);
}

static void takeAddress(void) {
    if (place < LOCAL) fail("expected a variable");
    if (place == LOCAL) {
        emitOpWord(OP_ADDRESS, offset);
        offset = 0;
    }
    setValue(place == GLOBAL ? CONSTANT : COMPUTED, offset, pointerTo(valueType));
}

// An array or function becomes a pointer.
static void decay(void) {
    Type *type = valueType;
    if (type->kind == ARRAY) {
        takeAddress();
        valueType = pointerTo(type->base);
    } else if (type->kind >= FUNCTION) {
        valueType = pointerTo(type);
    }
}

static int isShortLocal(void) { return place == LOCAL && offset < 256 && valueType->size == 2; }

// Brings the value into A, but for a constant or a last addition. A record is known by its address.
static void fetch(void) {
    Type *type;
    decay();
    type = valueType;
    if (type == voidType) fail("a void value is used");
    if (place == FORWARD) loadForward();
    if (place < LOCAL) return;
    if (type->kind == RECORD) {
        takeAddress();
        valueType = type;
        return;
    }
    if (isShortLocal()) {
        emitOpByte(OP_LOAD_LOCAL, offset);
    } else if (place == GLOBAL && type->size == 2) {
        emitOpWord(OP_LOAD_GLOBAL, offset);
    } else {
        if (place != INDIRECT) takeAddress();
        if (place == CONSTANT || offset > 255) {
            emitShortest(place == CONSTANT ? OP_A_BYTE : OP_ADD_BYTE, offset);
            offset = 0;
        }
        emitOpByte(type->size == 2 ? OP_LOAD : OP_LOAD_BYTE, offset);
        if (type->kind == SIGNED_BYTE) emitOp(OP_TO_SIGNED);
    }
    setComputed(type);
}

static void load(void) {
    fetch();
    if (place == CONSTANT) emitShortest(OP_A_BYTE, offset);
    else if (offset) emitShortest(OP_ADD_BYTE, offset);
    setComputed(valueType);
}

static void needScalar(Type *type) {
    if (type->kind == RECORD || type == voidType) fail("expected a number or pointer");
}

static void loadScalar(void) {
    load();
    needScalar(valueType);
}

static void push(void) {
    load();
    emitOp(OP_PUSH);
}

static void dereference(void) {
    Type *target;
    fetch();
    if (valueType->kind != POINTER) fail("expected a pointer");
    target = valueType->base;
    if (target->kind >= FUNCTION) valueType = target;
    else setValue(place == CONSTANT ? GLOBAL : INDIRECT, offset, target);
}

static void convert(Type *type) {
    if (place != FORWARD || type->size == 1) fetch();
    if (type->kind >= ARRAY || valueType->kind == RECORD) {
        if (type != valueType) fail("the types do not match");
    } else if (type->size == 1 && type != valueType) {
        if (place == CONSTANT) {
            offset &= 255;
            if (type == signedByteType && offset > 127) offset |= 0xFF00u;
        } else {
            load();
            emitOp(type == byteType ? OP_TO_BYTE : OP_TO_SIGNED);
        }
    }
    valueType = type;
}

static unsigned magnitude(unsigned word) { return word & 0x8000u ? -word & 0xFFFFu : word; }

static unsigned fold(int op, unsigned a, unsigned c, int isUnsigned) {
    unsigned sign = isUnsigned ? 0 : 0x8000u;
    if (op >= OP_DIV) {
        if (!c) return 0;
        if (isUnsigned) return op == OP_DIV ? a / c : a % c;
        sign &= op == OP_DIV ? a ^ c : a;
        a = fold(op, magnitude(a), magnitude(c), 1);
        return sign ? -a : a;
    }
    switch (op) {
    case OP_OR: return a | c;
    case OP_XOR: return a ^ c;
    case OP_AND: return a & c;
    case OP_EQ: return a == c;
    case OP_NE: return a != c;
    case OP_LT: return (a ^ sign) < (c ^ sign);
    case OP_GT: return (a ^ sign) > (c ^ sign);
    case OP_LE: return (a ^ sign) <= (c ^ sign);
    case OP_GE: return (a ^ sign) >= (c ^ sign);
    case OP_SHL: return a << (c & 15);
    case OP_SHR: return a & sign ? ~((a ^ 0xFFFFu) >> (c & 15)) : a >> (c & 15);
    case OP_ADD: return a + c;
    case OP_SUB: return a - c;
    }
    return a * c;
}

// C does the arithmetic of #if in its widest type, so a result beyond 16 bits cannot be cut.
static int mayOverflow(int op, unsigned a, unsigned c) {
    if (op == OP_SHL) return c > 14 || a > 0x7FFFu >> c;
    if (op == OP_MUL) return a && c > 0x7FFFu / a;
    return (op == OP_ADD || op == OP_SUB) && (a > 0x7FFFu || c > 0x7FFFu - a);
}

// Applies an operator to the value and a constant.
static void applyConstant(int op, unsigned c, int isUnsigned) {
    int shift = 0;
    fetch();
    if (op >= OP_DIV && !c && !muted) fail("division by zero");
    if (inCondition && !muted && mayOverflow(op, magnitude(offset), magnitude(c))) refuse("long");
    if (place == CONSTANT || op == OP_ADD || op == OP_SUB) {
        offset = fold(op, offset, c, isUnsigned) & 0xFFFFu;
        return;
    }
    if (op >= OP_MUL && (op == OP_MUL || isUnsigned) && c && !(c & (c - 1))) {
        while (c >> shift != 1) shift++;
        c = op == OP_MOD ? c - 1 : (unsigned)shift;
        op = op == OP_MOD ? OP_AND : op == OP_DIV ? OP_SHR : OP_SHL;
    }
    if (!c && (op == OP_SHL || op == OP_SHR)) return;
    load();
    emitShortest(OP_C_BYTE, c);
    emitOp(isUnsigned ? op + OP_UNSIGNED : op);
}

static int isLong(Type *type) { return type == smallLongType || type == cutLongType; }

static Type *commonType(Type *a, Type *b) {
    if (isLong(a) || isLong(b)) return cutLongType;
    return a->kind >= UNSIGNED || b->kind >= UNSIGNED ? unsignedType : intType;
}

static int isNatural(Type *type, int isConstant, unsigned value) {
    return type != cutLongType && (type->kind >= UNSIGNED || type == byteType || (isConstant && value < 0x8000u));
}

// The left operand of an operator while the right one is parsed: a constant, or else pushed.
typedef struct {
    Type *type;
    int isConstant;
    unsigned value;  // the constant, or `waiting` after the push
} Operand;

static void holdOperand(Operand *left) {
    fetch();
    left->type = valueType;
    left->value = offset;
    if ((left->isConstant = place == CONSTANT) != 0) return;
    push();
    left->value = waiting;
}

// The difference of two pointers, whose distance in bytes may not fit an int.
static void distance(Operand *left, unsigned size) {
    fetch();
    if (left->isConstant && place == CONSTANT) {
        setValue(CONSTANT, left->value < offset ? -((offset - left->value) / size) : (left->value - offset) / size,
                 intType);
        return;
    }
    load();
    emitOp(left->isConstant ? OP_C_MOVE : OP_C_POP);
    if (left->isConstant) emitShortest(OP_A_BYTE, left->value);
    emitOpWord(OP_DISTANCE, size);
    setComputed(intType);
}

static void combine(Operand *left, int op) {
    Type *type = left->type, *right;
    int isUnsigned, isSum = op == OP_ADD || op == OP_SUB, hasLong;
    int needsAllBits = op >= OP_DIV || (op >= OP_EQ && op <= OP_SHR && op != OP_SHL);
    unsigned c;
    decay();
    right = valueType;
    needScalar(type);
    needScalar(right);
    hasLong = isLong(type) || isLong(right);
    if (hasLong && needsAllBits &&
        !(isNatural(type, left->isConstant, left->value) && isNatural(right, place == CONSTANT, offset)))
        refuse("long");
    isUnsigned = type->kind >= UNSIGNED || (right->kind >= UNSIGNED && op != OP_SHL && op != OP_SHR);
    if (op >= OP_EQ && op <= OP_GE) {
        type = intType;
    } else if (hasLong && type->kind != POINTER && right->kind != POINTER) {
        type = needsAllBits ? smallLongType : cutLongType;
    } else if (type->kind != POINTER && right->kind != POINTER) {
        type = isUnsigned ? unsignedType : intType;
    } else if (isSum && right->kind != POINTER) {
        applyConstant(OP_MUL, sizeOf(type->base), 1);
    } else if (op == OP_SUB && type == right) {
        if (sizeOf(type->base) > 1) {
            distance(left, type->base->size);
            return;
        }
        type = intType;
    } else if (op == OP_ADD && type->kind != POINTER) {
        type = right;
        if (left->isConstant) {
            left->value = left->value * sizeOf(type->base) & 0xFFFFu;
        } else {
            // The operands trade places, so that the integer can be scaled.
            push();
            emitOpByte(OP_REVERSE, 4);
            emitOp(OP_C_POP);
            applyConstant(OP_MUL, sizeOf(type->base), 1);
        }
    } else {
        fail("the operator cannot take these pointers");
    }
    if (left->isConstant) {
        fetch();
        c = offset;
        if (place == CONSTANT) {
            offset = left->value;
            applyConstant(op, c, isUnsigned);
        } else if (op == OP_ADD || op == OP_MUL) {
            applyConstant(op, left->value, isUnsigned);
        } else {
            load();
            emitOp(OP_C_MOVE);
            emitShortest(OP_A_BYTE, left->value);
            emitOp(isUnsigned ? op + OP_UNSIGNED : op);
        }
    } else if (waiting == left->value && place == CONSTANT) {
        // Nothing has changed A, so the push is taken back.
        if (!muted) waiting--;
        c = offset;
        setComputed(type);
        applyConstant(op, c, isUnsigned);
    } else {
        if (waiting == left->value && isShortLocal()) {
            if (!muted) waiting--;
            emitOpByte(OP_C_LOCAL, offset);
        } else {
            load();
            emitOp(OP_C_POP);
        }
        emitOp(isUnsigned ? op + OP_UNSIGNED : op);
        setComputed(type);
    }
    valueType = type;
}

// Where an assignment stores: a word that one instruction reaches, or else an address that is pushed.
typedef struct {
    Type *type;
    int place;
    unsigned offset;
} Target;

// Leaves the value as the same object, so that it can still be read.
static void holdTarget(Target *target) {
    Type *type = target->type = valueType;
    if (type->kind == ARRAY) fail("an array cannot be assigned");
    if (variable && *afterName(variable) != WRITABLE) {
        if (*afterName(variable) == READ_ONLY) failAbout(variable->name, "is const");
        *afterName(variable) = READ_ONLY;
    }
    if (type->kind == RECORD || !(isShortLocal() || (place == GLOBAL && type->size == 2))) {
        takeAddress();
        push();
        setValue(INDIRECT, 0, type);
    }
    target->place = place;
    target->offset = offset;
}

// Copies the value to a pushed address.
static void copyBytes(unsigned size) {
    push();
    emitShortest(OP_A_BYTE, size);
    emitOp(OP_COPY);
}

static void store(Target *target) {
    Type *type = target->type;
    if (type->kind == RECORD) {
        convert(type);
        copyBytes(sizeOf(type));
    } else {
        loadScalar();
        if (target->place == LOCAL) emitOpByte(OP_STORE_LOCAL, target->offset);
        else if (target->place == GLOBAL) emitOpWord(OP_STORE_GLOBAL, target->offset);
        else emitOp(sizeOf(type) == 2 ? OP_STORE : OP_STORE_BYTE);
        if (type == signedByteType) emitOp(OP_TO_SIGNED);
    }
    setComputed(type);
}

// Jumps on the truth of the value, and gives the longer chain.
static unsigned jumpIf(int truth, unsigned chain) {
    fetch();
    if (valueType == cutLongType) refuse("long");
    if (place == CONSTANT) return (offset != 0) == truth ? emitForward(OP_JUMP, chain) : chain;
    loadScalar();
    return emitForward(truth ? OP_JUMP_TRUE : OP_JUMP_ZERO, chain);
}
