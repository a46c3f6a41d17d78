// Builds the trees of expressions: checks types, folds constants, and gathers constant terms into N_SUM and N_AT.
static Node *newNode(Byte kind, Type *type, Node *left, Node *right) {
    Node *node = allocatePassing(sizeof(Node));
    Byte depth = 0, hasEffects = kind == N_ASSIGN || kind == N_CALL;
    node->kind = kind;
    node->type = type;
    if ((node->left = left) != NULL) {
        depth = left->depth + 1;
        hasEffects |= left->hasEffects;
    }
    if ((node->right = right) != NULL) {
        if (right->depth >= depth) depth = right->depth + (kind != N_ARGUMENT);
        hasEffects |= right->hasEffects;
    }
    if ((node->depth = depth) > MAX_TREE_DEPTH) fail("the expression is too complex");
    node->hasEffects = hasEffects;
    return node;
}

static Node *newTerms(Byte kind, Type *type, Node *base, Label label, Word value) {
    Node *node = newNode(kind, type, base, NULL);
    node->label = label;
    node->value = value;
    return node;
}

static Node *newNumber(Word value, Type *type) { return newTerms(N_SUM, type, NULL, 0, value); }

// The same bits as an N_SUM of another type. This may change the node.
static Node *asSum(Node *node, Type *type) {
    if (node->kind != N_SUM) return newNode(N_SUM, type, node, NULL);
    node->type = type;
    return node;
}

static Node *objectAt(Node *address, Type *type) {
    Node *node = asSum(address, type);
    if (type->kind < FUNCTION) node->kind = N_AT;
    return node;
}

static Node *addressOf(Node *node, Type *pointer) {
    if (node->kind != N_AT) fail("expected a variable");
    node->kind = N_SUM;
    node->type = pointer;
    node->flags = NULL;
    return node;
}

// An array or function becomes a pointer.
static Node *decay(Node *node) {
    Type *type = node->type;
    if (type->kind == ARRAY) return addressOf(node, pointerTo(type->of.base));
    if (type->kind >= FUNCTION) node->type = pointerTo(type);
    return node;
}

static Node *scalar(Node *node) {
    Byte kind = node->type->kind;
    if (kind == VOID) fail("a void value is used");
    if (kind == RECORD) fail("expected a number or pointer");
    return kind > POINTER ? decay(node) : node;
}

static void refuseLong(void) { fail("a decimal constant above 32767 needs the suffix u here, or it is a long"); }

// For where it is only compared with 0.
static Node *truthValue(Node *node) {
    if (node->type->kind == CUT_LONG) refuseLong();
    return scalar(node);
}

static Node *dereference(Node *node) {
    if (decay(node)->type->kind != POINTER) fail("expected a pointer");
    return objectAt(node, node->type->of.base);
}

static Node *convert(Node *node, Type *type) {
    if (type->kind >= ARRAY) {
        if (type != node->type || type->kind != RECORD) fail("the types do not match");
        return node;
    }
    scalar(node);
    if (type->size == 1 && type->kind != node->type->kind) {
        if (!isNumber(node)) return newNode(N_NARROW, type, bare(node), NULL);
        node->value &= 255;
        if (type->kind == SIGNED_BYTE && node->value > 127) node->value |= 0xFF00u;
    }
    return asSum(node, type);
}

static Word magnitude(Word word) { return word & 0x8000u ? -word : word; }

// `sign` is the top bit for signed operands, or 0.
static Word fold(Byte op, Word a, Word c, Word sign) {
    if (op >= T_DIV) {
        if (!sign) return op == T_DIV ? a / c : a % c;
        sign &= op == T_DIV ? a ^ c : a;
        a = op == T_DIV ? magnitude(a) / magnitude(c) : magnitude(a) % magnitude(c);
        return sign ? -a : a;
    }
    switch (op) {
    case T_OR: return a | c;
    case T_XOR: return a ^ c;
    case T_AND: return a & c;
    case T_EQ: return a == c;
    case T_NE: return a != c;
    case T_LT: return (a ^ sign) < (c ^ sign);
    case T_GT: return (a ^ sign) > (c ^ sign);
    case T_LE: return (a ^ sign) <= (c ^ sign);
    case T_GE: return (a ^ sign) >= (c ^ sign);
    case T_SHL: return (unsigned)a << (c & 15);
    case T_SHR: return a & sign ? ~((a ^ 0xFFFFu) >> (c & 15)) : (unsigned)a >> (c & 15);
    }
    return (unsigned)a * c;
}

static Node *newOperation(Byte op, Node *left, Node *right, int isUnsigned) {
    Node *node = newNode(op, intType, bare(left), bare(right));
    node->value = isUnsigned;
    return node;
}

// The constant terms of both operands move to the top, where they are often free.
static Node *sum(Byte op, Node *left, Node *right) {
    Node *outer = asSum(left, intType), *term = right;
    if (right->kind == N_SUM && !(right->label && (op == T_SUB || outer->label))) {
        outer->label |= right->label;
        outer->value += op == T_SUB ? -right->value : right->value;
        if (!(term = right->left)) return outer;
    }
    if (outer->left) term = newOperation(op, outer->left, term, 0);
    else if (op == T_SUB) return newOperation(op, outer, term, 0);
    return newTerms(N_SUM, intType, term, outer->label, outer->value);
}

// The operands are scalars, and the caller sets the result's type. This may change the operands.
static Node *operate(Byte op, Node *left, Node *right, int isUnsigned) {
    Word c = right->value;
    if (op == T_ADD || op == T_SUB) return sum(op, left, right);
    if (!isNumber(right)) {
        if (isNumber(left) && (op == T_MUL || op <= T_AND)) return operate(op, right, left, isUnsigned);
    } else if (c || op < T_DIV) {
        if (isNumber(left)) {
            left->value = fold(op, left->value, c, isUnsigned ? 0 : 0x8000u);
            return left;
        }
        if (op == T_MUL && left->kind == N_SUM && !left->label && left->value) {
            Node *term = newNumber((unsigned)left->value * c, intType);
            return sum(T_ADD, operate(op, left->left, right, 0), term);
        }
        if (op >= T_MUL && (op == T_MUL || isUnsigned) && c && !(c & (c - 1))) {
            right->value = c - 1;
            if (op != T_MOD)
                for (right->value = 0; c >>= 1;) right->value++;
            op = op == T_MOD ? T_AND : op == T_DIV ? T_SHR : T_SHL;
        }
        if (!right->value && (op == T_SHL || op == T_SHR)) return asSum(left, intType);
    }
    return newOperation(op, left, right, isUnsigned);
}

// As in ElfC, a pointer to void counts in bytes.
static Word stride(Type *pointer) { return pointer->of.base->kind == VOID ? 1 : sizeOf(pointer->of.base); }

static Node *scaled(Node *count, Type *pointer) {
    Word size = stride(pointer);
    return size == 1 ? count : operate(T_MUL, count, newNumber(size, intType), 0);
}

// The distance in bytes may not fit an int. It is a multiple of the size, so an odd factor of that is divided out by
// multiplying with its inverse.
static Node *distance(Node *left, Node *right, Word size) {
    Node *node;
    Word inverse = 1;
    if (isFixed(left) && isFixed(right) && left->label == right->label) {
        Word a = left->value, b = right->value;
        return newNumber(a < b ? -((b - a) / size) : (a - b) / size, intType);
    }
    if (size & 1) {
        node = sum(T_SUB, left, right);
    } else {
        Byte shift = 0;
        node = newOperation(N_HALF_DISTANCE, left, right, 0);
        while (!((size >>= 1) & 1)) shift++;
        node = operate(T_SHR, node, newNumber(shift, intType), 0);
    }
    for (Word bit = 2; bit && size != 1; bit <<= 1)
        if ((unsigned)inverse * size & bit) inverse |= bit;
    return operate(T_MUL, node, newNumber(inverse, intType), 0);
}

static int isLong(Type *type) { return type->kind == SMALL_LONG || type->kind == CUT_LONG; }

static Type *commonType(Type *a, Type *b) {
    if (isLong(a) || isLong(b)) return cutLongType;
    return a->kind >= UNSIGNED || b->kind >= UNSIGNED ? unsignedType : intType;
}

// Whether its 16 bits, read without a sign, are its value.
static int isNatural(Node *node) {
    Byte kind = node->type->kind;
    return kind != CUT_LONG && (kind >= UNSIGNED || kind == BYTE || (isNumber(node) && node->value < 0x8000u));
}

static Node *pointerArithmetic(Byte op, Node *left, Node *right) {
    Type *a = left->type, *b = right->type;
    if (op == T_ADD && a->kind != POINTER) return asSum(sum(op, scaled(left, b), right), b);
    if ((op == T_ADD || op == T_SUB) && b->kind != POINTER) return asSum(sum(op, left, scaled(right, a)), a);
    if (op != T_SUB || !areCompatible(a, b)) fail("the operator cannot take these pointers");
    return asSum(distance(left, right, stride(a)), intType);
}

// Any binary operator but && and ||.
static Node *combine(Byte op, Node *left, Node *right) {
    Type *a = scalar(left)->type, *b = scalar(right)->type, *type;
    int areNatural = isNatural(left) && isNatural(right);
    if ((a->kind == POINTER || b->kind == POINTER) && !isComparison(op)) return pointerArithmetic(op, left, right);
    type = commonType(a, op == T_SHL || op == T_SHR ? intType : b);
    if (type == cutLongType && (op >= T_DIV || op == T_SHR || isComparison(op))) {
        if (!areNatural) refuseLong();
        type = smallLongType;
    }
    left = operate(op, left, right, type != intType || areNatural);
    left->type = isComparison(op) ? intType : type;
    return left;
}

static Node *comparedWithZero(Byte op, Node *node) { return combine(op, truthValue(node), newNumber(0, intType)); }

// && or ||.
static Node *logical(Byte op, Node *left, Node *right) {
    int decider = op == T_EITHER;
    truthValue(right);
    if (!isNumber(truthValue(left))) return newNode(op, intType, bare(left), bare(right));
    return (left->value != 0) == decider ? newNumber(decider, intType) : comparedWithZero(T_NE, right);
}

static Node *choose(Node *condition, Node *first, Node *second) {
    Type *a = decay(first)->type, *b = decay(second)->type, *type = a;
    if (a->kind == VOID || b->kind == VOID) type = voidType;
    else if (a->kind == RECORD || b->kind == RECORD) convert(second, a);
    else if (b->kind == POINTER && (a->kind != POINTER || (a->of.base->kind == VOID && isNumber(first)))) type = b;
    else if (a->kind != POINTER) type = commonType(a, b);
    if (!isNumber(truthValue(condition)))
        return newNode(N_CHOICE, type, bare(condition), newNode(N_COMMA, type, first, second));
    return asSum(condition->value ? first : second, type);
}

static void needWritable(Node *target) {
    if (target->kind != N_AT) fail("expected a variable");
    if (target->type->kind == ARRAY) fail("an array cannot be assigned");
    sizeOf(target->type);
    if (!target->type->isConst) return;
    if (!target->flags || !(*target->flags & IS_ASSIGNABLE)) fail("a const object is changed");
    *target->flags &= ~IS_ASSIGNABLE;
}

static Node *assign(Node *target, Node *value) {
    Type *type = target->type;
    return newNode(N_ASSIGN, type, target, bare(type->kind == RECORD ? convert(value, type) : scalar(value)));
}

// target op= operand
static Node *update(Byte op, Node *target, Node *operand) {
    Node *old = newTerms(N_AT, target->type, target->left, target->label, target->value);
    needWritable(target);
    if (isTargetHeld(target, operand)) old->kind = N_OLD;
    return assign(target, combine(op, old, operand));
}
