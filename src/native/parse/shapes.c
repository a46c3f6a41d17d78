// The shapes of trees, by which instructions are chosen.
Node framePointer = {N_FRAME};

int isFixed(Node *node) { return node->kind == N_SUM && !node->left; }
int isNumber(Node *node) { return isFixed(node) && !node->label; }

int isComparison(Byte op) { return op >= T_EQ && op <= T_GE; }

Node *bare(Node *node) {
    return node->kind == N_SUM && node->left && !node->label && !node->value ? node->left : node;
}

// Whether the frame's instructions reach the object.
static int isNearLocal(Node *node) { return node->left == &framePointer && !node->label && node->value < NO_LOCAL; }

// Whether one instruction loads it into C.
static int isOperand(Node *node) {
    return isFixed(node) || (node->kind == N_AT && node->type->size == 2 && node->type->kind != RECORD &&
                             (!node->left || isNearLocal(node)));
}

// Whether `node` is an operand that may be loaded after `other`, although it comes first.
static int canWaitFor(Node *node, Node *other) { return isOperand(node) && (!other->hasEffects || isFixed(node)); }

int isTargetHeld(Node *target, Node *value) {
    return target->left && !isNearLocal(target) && !canWaitFor(target->left, value);
}

static int isLocalWord(Node *node) { return isOperand(node) && node->left; }
static int isByteNumber(Node *node) { return isNumber(node) && node->value < 256; }
