// Turns trees into bytecode. A struct or union is known by its address.
Word frameBytes, largestFrame;

Word reserveFrame(Word size) {
    if (size > MAX_OBJECT_KILOBYTES * 1024u - frameBytes) fatal(job.source, "has a function with too large variables");
    if ((frameBytes += size) > largestFrame) largestFrame = frameBytes;
    return FRAME_BIAS - frameBytes;
}

static void emitAddition(Label label, Word value) {
    if (label || value) emitShorter(OP_ADD_BYTE, OP_ADD_WORD, label, value);
}

// base + label + value
static void loadTerms(Node *base, Label label, Word value) {
    if (base && base != &framePointer) {
        load(base);
        emitAddition(label, value);
        return;
    }
    emitShorter(OP_A_BYTE, OP_A_WORD, label, value);
    if (base) emitOp(OP_ADD_FRAME);
}

static void loadBase(Node *object) { loadTerms(object->left, 0, 0); }
static void loadAddress(Node *object) { loadTerms(object->left, object->label, object->value); }

// The node must be an operand.
static void loadC(Node *node) {
    Byte held = localInA;
    if (node->kind == N_SUM) emitShorter(OP_C_BYTE, OP_C_WORD, node->label, node->value);
    else if (node->left) emitOpByte(OP_C_LOCAL, node->value);
    else emitOpSum(OP_C_GLOBAL, node->label, node->value);
    localInA = held;
}

static void emitNarrowing(Type *type) {
    if (type->kind == BYTE) emitOp(OP_TO_BYTE);
    if (type->kind == SIGNED_BYTE) emitOp(OP_TO_SIGNED);
}

// Whether a byte is all that is added to a pointer in the frame.
static int isNearMember(Node *object) {
    Node *base = object->left;
    return isLocalWord(base) && !object->label && object->value < 256 && localInA != base->value;
}

static void loadObject(Node *object) {
    Byte width = object->type->size == 2 ? 0 : OP_FOR_BYTE;
    if (object->kind == N_OLD) {
        emitOpSum(OP_LOAD + width, object->label, object->value);
    } else if (isNearLocal(object)) {
        if (width) emitOpByte(OP_A_LOCAL_BYTE, object->value);
        else if (localInA != object->value) emitOpByte(OP_A_LOCAL, object->value);
        if (!width) localInA = object->value;
    } else if (!object->left) {
        emitOpSum(OP_A_GLOBAL + width, object->label, object->value);
    } else if (isNearMember(object)) {
        emitOpByte(OP_A_MEMBER + width, object->left->value);
        emit(object->value);
    } else {
        loadBase(object);
        emitOpSum(OP_LOAD + width, object->label, object->value);
    }
    if (object->type->kind == SIGNED_BYTE) emitOp(OP_TO_SIGNED);
}

// Loads the operands into A and C, and gives whether they have traded places.
static int loadOperands(Node *node, int mayTrade) {
    Node *left = node->left, *right = node->right;
    if (isOperand(right)) {
        load(left);
        loadC(right);
        return 0;
    }
    if (mayTrade && canWaitFor(left, right)) {
        load(right);
        loadC(left);
        return 1;
    }
    load(left);
    emitOp(OP_PUSH);
    load(right);
    emitOp(mayTrade ? OP_POP_C : OP_POP_UNDER);
    return mayTrade;
}

static Word opcodeOf(Byte op, int isUnsigned) {
    Word opcode = op + op + op;
    if (op == N_HALF_DISTANCE) return OP_HALF_DISTANCE;
    if (!isUnsigned) return opcode;
    if (op >= T_DIV) return opcode + (OP_UNSIGNED_DIV - OP_DIV);
    if (op == T_SHR) return OP_UNSIGNED_SHR;
    return op >= T_LT && op <= T_GE ? opcode + (OP_IF_BELOW - OP_IF_LT) : opcode;
}

static void arithmetic(Node *node) {
    Word op = opcodeOf(node->kind, node->value);
    Node *left = node->left, *right = node->right;
    if (op == OP_ADD && (left == &framePointer || right == &framePointer)) {
        load(left == &framePointer ? right : left);
        emitOp(OP_ADD_FRAME);
    } else if (op == OP_ADD && isLocalWord(right)) {
        load(left);
        emitOpByte(OP_ADD_LOCAL, right->value);
    } else if (op == OP_ADD && isLocalWord(left) && !right->hasEffects) {
        load(right);
        emitOpByte(OP_ADD_LOCAL, left->value);
    } else if (op == OP_AND && isByteNumber(right)) {
        load(left);
        if (right->value == 255) emitOp(OP_TO_BYTE);
        else emitOpByte(OP_AND_BYTE, right->value);
    } else if (op == OP_SHL && isNumber(right) && right->value < 4) {
        load(left);
        for (Byte count = right->value; count; count--) emitOp(OP_DOUBLE);
    } else {
        loadOperands(node, op <= OP_AND || op == OP_ADD || op == OP_MUL);
        emitOp(op);
    }
}

static void emitBranch(Byte op, Label label) {
    Byte held = localInA;
    emitOpSum(op, label, 0);
    localInA = held;
}

static void compare(Node *node, int truth, Label label) {
    Byte op = node->kind;
    if (op <= T_NE && isByteNumber(node->right)) {
        Byte held;
        truth = truth == (op == T_NE);
        if (!node->right->value) {
            branch(node->left, truth, label);
            return;
        }
        load(node->left);
        held = localInA;
        emitOpByte(truth ? OP_IF_NE_BYTE : OP_IF_EQ_BYTE, node->right->value);
        emitSum(label, 0);
        localInA = held;
        return;
    }
    // The tokens' order is ==, !=, <, >, <=, >=.
    if (loadOperands(node, 1) && op > T_NE) op = op & 1 ? op + 1 : op - 1;
    if (!truth) op = (op <= T_NE ? T_EQ + T_NE : T_LT + T_GE) - op;
    emitBranch(opcodeOf(op, node->value), label);
}

void branch(Node *node, int truth, Label label) {
    Byte kind = (node = bare(node))->kind;
    if (isNumber(node)) {
        if ((node->value != 0) == truth) emitJump(label);
    } else if (isComparison(kind)) {
        compare(node, truth, label);
    } else if (kind == T_BOTH || kind == T_EITHER) {
        int decider = kind == T_EITHER;
        Label decided = truth == decider ? label : newLabel();
        branch(node->left, decider, decided);
        branch(node->right, truth, label);
        if (decided != label) placeLabel(decided);
    } else {
        load(node);
        emitBranch(truth ? OP_IF_TRUE : OP_IF_ZERO, label);
    }
}

// Gives whether the first is still to be pushed, from A.
static int pushArguments(Node *argument) {
    // ElfC's functions count on a spare word above a struct that comes last.
    int isInA = argument && argument->left->type->kind == RECORD;
    for (; argument; argument = argument->right) {
        Type *type = argument->left->type;
        if (isInA) emitOp(OP_PUSH);
        load(argument->left);
        if (!(isInA = type->kind != RECORD)) emitOpSum(OP_PUSH_BLOCK, 0, (type->size + 1) & ~1);
    }
    return isInA;
}

// A result that is a struct must be copied before anything is pushed.
static void emitCall(Node *node) {
    Node *callee = node->left;
    int isInA = pushArguments(node->right);
    if (isFixed(callee)) {
        emitOpSum(isInA ? OP_PUSH_CALL : OP_CALL, callee->label, callee->value);
    } else {
        if (isInA) emitOp(OP_PUSH);
        load(callee);
        emitOp(OP_CALL_A);
    }
    emit(node->value < 256 ? node->value : 0);
    if (node->value > 255) emitOpSum(OP_DROP, 0, node->value);
}

// To the address that has been pushed.
static void copyRecord(Node *value) {
    if (value->kind == N_CALL) emitCall(value);
    else load(value);
    emitOp(OP_POP_C);
    emitOpSum(OP_COPY, 0, value->type->size);
}

// It stays in the frame until the full expression ends.
static void loadRecordResult(Node *call) {
    loadTerms(&framePointer, 0, reserveFrame(call->type->size));
    emitOp(OP_PUSH);
    copyRecord(call);
}

void emitClear(Node *object, Word size) {
    loadAddress(object);
    emitOpSum(OP_CLEAR, 0, size);
}

void emitCopy(Node *object, Label from, Word size) {
    loadAddress(object);
    emitOp(OP_PUSH);
    loadTerms(NULL, from, 0);
    emitOp(OP_POP_C);
    emitOpSum(OP_COPY, 0, size);
}

// Whether `value` is the near local `target` plus a number.
static int isStep(Node *target, Node *value) {
    Node *old = value->left;
    return value->kind == N_SUM && old && !value->label && isLocalWord(old) && old->value == target->value;
}

// Leaves the value in A, not yet narrowed.
static void store(Node *target, Node *value) {
    int isWord = target->type->size == 2, isHeld = isTargetHeld(target, value);
    if (target->type->kind == RECORD) {
        loadAddress(target);
        emitOp(OP_PUSH);
        copyRecord(value);
        return;
    }
    if (!isWord && value->kind == N_NARROW) value = value->left;
    if (isNearLocal(target)) {
        if (isWord && isStep(target, value)) {
            emitOpByte(OP_STEP_LOCAL, target->value);
            emitSum(0, value->value);
        } else {
            load(value);
            emitOpByte(isWord ? OP_STORE_LOCAL : OP_STORE_LOCAL_BYTE, target->value);
        }
        if (isWord) localInA = target->value;
        return;
    }
    if (isHeld) {
        loadBase(target);
        emitOp(OP_PUSH);
    }
    load(value);
    if (isHeld) emitOp(OP_POP_C);
    else if (target->left) loadC(target->left);
    emitOpSum((target->left ? OP_STORE : OP_STORE_GLOBAL) + (isWord ? 0 : OP_FOR_BYTE), target->label, target->value);
}

// The arms are two trees, or else 1 and 0.
static void loadChoice(Node *condition, Node *arms) {
    Label otherwise = newLabel(), end = newLabel();
    branch(condition, 0, otherwise);
    if (arms) load(arms->left);
    else emitOpByte(OP_A_BYTE, 1);
    emitJump(end);
    placeLabel(otherwise);
    if (arms) load(arms->right);
    else emitOpByte(OP_A_BYTE, 0);
    placeLabel(end);
}

void load(Node *node) {
    Type *type = node->type;
    switch (node->kind) {
    case N_AT:
    case N_OLD:
        if (type->kind > VOID && type->kind < ARRAY) loadObject(node);
        else loadAddress(node);
        break;
    case N_SUM: loadAddress(node); break;
    case N_FRAME: loadTerms(node, 0, 0); break;
    case N_NARROW:
        load(node->left);
        emitNarrowing(type);
        break;
    case N_ASSIGN:
        store(node->left, node->right);
        emitNarrowing(type);
        break;
    case N_CALL:
        if (type->kind == RECORD) loadRecordResult(node);
        else emitCall(node);
        emitNarrowing(type);  // ElfC's functions leave that to their callers
        break;
    case N_CHOICE: loadChoice(node->left, node->right); break;
    case N_COMMA:
        discard(node->left);
        load(node->right);
        break;
    default:
        if (node->kind == T_BOTH || node->kind == T_EITHER || isComparison(node->kind)) loadChoice(node, NULL);
        else arithmetic(node);
    }
}

void discard(Node *node) {
    while (node && (node->kind == N_SUM || node->kind == N_NARROW)) node = node->left;
    if (!node) return;
    if (node->kind == N_ASSIGN) {
        store(node->left, node->right);
    } else if (node->kind == N_CALL) {
        emitCall(node);
    } else if (node->kind == N_COMMA) {
        discard(node->left);
        discard(node->right);
    } else if (node->kind == T_BOTH || node->kind == T_EITHER) {
        Label decided = newLabel();
        branch(node->left, node->kind == T_EITHER, decided);
        discard(node->right);
        placeLabel(decided);
    } else {
        load(node);
    }
}
