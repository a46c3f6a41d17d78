// The expression of #if, in 32 bits.
enum { MAX_CONDITION_NESTING = 32 };

typedef struct {
    Wide bits;
    Byte isUnsigned;
} Number;

static int conditionToken;
static Byte conditionNesting;
static Byte unevaluated;  // not 0 within an operand whose value does not count
static Byte isBadCondition;

static void chooseNumber(Number *result);

static int acceptInCondition(int wanted) {
    if (conditionToken != wanted) return 0;
    conditionToken = scan();
    return 1;
}

static void setTruth(Number *result, int truth) {
    setWide(&result->bits, truth);
    result->isUnsigned = 0;
}

static int readDefined(void) {
    int isParenthesised = nextCharacter() == '(', isDefined;
    cursor += isParenthesised;
    isDefined = macroOf(readMacroName()) != NULL;
    if (isParenthesised && !(nextCharacter() && follows(')'))) isBadCondition = 1;
    return isDefined;
}

static void unaryNumber(Number *result) {
    int op = conditionToken;
    if (++conditionNesting > MAX_CONDITION_NESTING) stop("nested too deeply");
    result->bits = scannedNumber;
    result->isUnsigned = op == T_UNSIGNED_NUMBER;
    if (op == T_NAME) setTruth(result, !strcmp(scannedName->text, "defined") && readDefined());
    conditionToken = scan();
    if (op == '(') {
        chooseNumber(result);
        if (!acceptInCondition(')')) isBadCondition = 1;
    } else if (op == '!' || op == '~' || op == T_SUB || op == T_ADD) {
        unaryNumber(result);
        if (op == '!') setTruth(result, !isTrue(&result->bits));
        if (op == T_SUB) negateWide(&result->bits);
        if (op == '~') {
            result->bits.low = ~result->bits.low;
            result->bits.high = ~result->bits.high;
        }
    } else if (op != T_NAME && op != T_NUMBER && op != T_UNSIGNED_NUMBER) {
        isBadCondition = 1;
    }
    conditionNesting--;
}

static void binaryNumber(Number *left, int lowest) {
    unaryNumber(left);
    while (precedence(conditionToken) >= lowest) {
        int op = conditionToken, isDecided = op >= T_BOTH && isTrue(&left->bits) == (op == T_EITHER);
        Number right;
        conditionToken = scan();
        unevaluated += isDecided;
        conditionNesting++;
        binaryNumber(&right, precedence(op) + 1);
        conditionNesting--;
        unevaluated -= isDecided;
        if (op >= T_BOTH) {
            setTruth(left, isTrue(isDecided ? &left->bits : &right.bits));
            continue;
        }
        if (op >= T_DIV && !isTrue(&right.bits) && !unevaluated && !isBadCondition) complain("division by zero");
        if (op != T_SHL && op != T_SHR) left->isUnsigned |= right.isUnsigned;
        applyWide(op, &left->bits, &right.bits, left->isUnsigned);
        if (op >= T_EQ && op <= T_GE) left->isUnsigned = 0;
    }
}

static void chooseNumber(Number *result) {
    Number other;
    int holds;
    binaryNumber(result, 1);
    if (!acceptInCondition('?')) return;
    holds = isTrue(&result->bits);
    conditionNesting++;
    unevaluated += !holds;
    chooseNumber(result);
    unevaluated += holds - !holds;
    if (!acceptInCondition(':')) isBadCondition = 1;
    chooseNumber(&other);
    unevaluated -= holds;
    conditionNesting--;
    if (!holds) result->bits = other.bits;
    result->isUnsigned |= other.isUnsigned;
}

// Of the rest of the line.
static int conditionHolds(void) {
    Number result;
    inCondition = 1;
    isBadCondition = 0;
    enterText(cursor, NULL);
    conditionToken = scan();
    chooseNumber(&result);
    if (isBadCondition || conditionToken != T_END) complain("bad condition");
    while (expansionsEnd != expansions) leaveText();
    inCondition = 0;
    return isTrue(&result.bits);
}
