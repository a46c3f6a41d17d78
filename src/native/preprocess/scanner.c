// The scanner, which gives tokens with macros expanded.
static Name *scannedName;   // of T_NAME
static Wide scannedNumber;  // of a number; for T_UPDATE, the operator
static Byte inCondition;    // whether the tokens are those of #if
static Byte inLibrary;      // whether they are a library declaration's, in which nothing is a macro

// Gives whether the number overflows.
static int readDigits(Byte base, int most) {
    int overflows = 0;
    Byte digit;
    setWide(&scannedNumber, 0);
    for (; most-- && (digit = digitValue(*cursor)) < base; cursor++)
        overflows |= appendDigit(&scannedNumber, base, digit);
    return overflows;
}

static int readNumber(void) {
    Byte base = *cursor == '0' ? 8 : 10, letter = cursor[1] | 32, isUnsigned = 0, isLong = 0;
    if (base == 8 && (letter == 'x' || letter == 'b') && digitValue(cursor[2]) < 16) {
        base = letter == 'x' ? 16 : 2;
        cursor += 2;
    }
    if (readDigits(base, -1)) complain("the number is too large");
    for (; (letter = *cursor | 32) == 'u' || letter == 'l'; cursor++) {
        if (letter == 'u') isUnsigned = 1;
        else isLong = 1;
    }
    if (*cursor == '.' || letter == 'e') complainAbout("float", "is not supported");
    else if (IS_NAME_PART(*cursor)) complain("bad number");
    else if (!inCondition && (isLong || scannedNumber.high)) complainAbout("long", "is not supported");
    while (*cursor == '.' || IS_NAME_PART(*cursor)) cursor++;
    if (isUnsigned) return T_UNSIGNED_NUMBER;
    if (inCondition) return scannedNumber.high & 0x8000u ? T_UNSIGNED_NUMBER : T_NUMBER;
    return scannedNumber.low < 0x8000u ? T_NUMBER : base == 10 ? T_LONG_NUMBER : T_UNSIGNED_NUMBER;
}

// One character of a quoted constant, which has not ended.
static char readCharacter(void) {
    char c = *cursor++;
    if (c != '\\' || !*cursor) return c;
    if (digitValue(*cursor) < 8) {
        readDigits(8, 3);
        return scannedNumber.low;
    }
    if ((c = *cursor++) == 'x') {
        readDigits(16, -1);
        return scannedNumber.low;
    }
    for (const char *escapes = "n\nt\tr\ra\ab\bf\fv\ve\033"; *escapes; escapes += 2)
        if (*escapes == c) return escapes[1];
    return c;
}

static int readCharacterConstant(void) {
    if (*cursor && *cursor != '\'') {
        setWide(&scannedNumber, readCharacter());
        if (follows('\'')) return T_NUMBER;
    }
    complain("bad character constant");
    while (*cursor && *cursor++ != '\'') continue;
    return T_NUMBER;
}

// Gives T_END for a character that is not C's.
static int readOperator(char c) {
    // Each character is at the number of its token.
    const char *operators = "|^&  <>    +-*/%", *found;
    int op;
    if (c == '=') return follows('=') ? T_EQ : c;
    if (c == '!') return follows('=') ? T_NE : c;
    if (c == '.' && *cursor == c && cursor[1] == c) {
        cursor += 2;
        return T_ELLIPSIS;
    }
    if (c == '.' || c == ':' || c == '?' || c == '~' || (c | 32) == '{' || (c | 32) == '}') return c;
    if (!(found = strchr(operators, c))) return T_END;
    op = found - operators;
    if (op == T_LT || op == T_GT) {
        if (!follows(c)) return follows('=') ? op + (T_LE - T_LT) : op;
        op += T_SHL - T_LT;
    } else if (*cursor == c && (op == T_OR || op == T_AND || op == T_ADD || op == T_SUB)) {
        cursor++;
        return op == T_OR ? T_EITHER : op == T_AND ? T_BOTH : op == T_ADD ? T_INCREMENT : T_DECREMENT;
    } else if (op == T_SUB && follows('>')) {
        return T_ARROW;
    }
    scannedNumber.low = op;
    return follows('=') ? T_UPDATE : op;
}

// A keyword is given as T_NAME. After T_STRING, the cursor is at the string's first character.
static int scan(void) {
    for (;;) {
        char c = nextCharacter();
        int token;
        if (!c) return T_END;
        if (IS_NAME_PART(c)) {
            Name *name;
            if (c <= '9') return readNumber();
            name = readName();
            if (name->number & IS_MACRO && !inLibrary) {
                Macro *macro = macroOf(name);
                if (!macro->isActive && expand(macro)) continue;
            }
            scannedName = name;
            return T_NAME;
        }
        cursor++;
        if (c == '(' || c == ')' || c == ';' || c == ',') return c;
        if (c == '"') return T_STRING;
        if (c == '\'') return readCharacterConstant();
        if (c == PAINTED) {
            scannedName = readName();
            return T_NAME;
        }
        if ((token = readOperator(c)) != T_END) return token;
        complain("unexpected character");
        while (*cursor > '~') cursor++;
    }
}
