// The words and expressions of a line of assembly text, by Asm/02's rules.
enum { MAX_LINE = 255, MAX_NESTING = 16 };

static char *cursor;
static char word[MAX_LINE + 1];  // the latest name
static const char *lineError;    // the first of this line
static Word lineStart;           // the offset of its first byte
static Byte nesting;
static Byte countsBytes;  // whether the text may depend on the sizes of its branches
static Label codeStart = {IN_CODE};

static void readValue(Value *value, int lowest);

static void fail(const char *cause) {
    if (!lineError) lineError = cause;
    cursor = "";
}

static char skipBlanks(void) {
    while (*cursor == ' ') cursor++;
    return *cursor;
}

static int accept(char c) {
    if (skipBlanks() != c) return 0;
    cursor++;
    return 1;
}

static char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

// In any case.
static int areAlike(const char *a, const char *b) {
    for (; lowerCase(*a) == lowerCase(*b); a++, b++)
        if (!*a) return 1;
    return 0;
}

static int wordIs(const char *text) { return areAlike(word, text); }

// Gives its length.
static int readWord(void) {
    char *to = word, c;
    skipBlanks();
    while (c = *cursor, IS_NAME_PART(c) || (to != word && (c == '$' || (c == '!' && cursor[1] != '='))))
        *to++ = *cursor++;
    *to = 0;
    return to - word;
}

// The place of the word among some that end in blanks, from 1; or 0.
static int findWord(const char *words) {
    for (int place = 1; *words; place++) {
        const char *from = word;
        while (lowerCase(*from) == *words) {
            from++;
            words++;
        }
        if (!*from && *words == ' ') return place;
        while (*words++ != ' ') continue;
    }
    return 0;
}

// The number of the register that the word names, or -1.
static int registerOfWord(void) {
    Byte digit = digitValue(word[1]);
    if (lowerCase(*word) != 'r' || digit > 15) return -1;
    if (!word[2]) return digit;
    return digit == 1 && word[2] >= '0' && word[2] <= '5' && !word[3] ? word[2] - ('0' - 10) : -1;
}

static void takeDigits(Wide *number, const char *digits, Byte base) {
    if (!*digits) fail("bad number");
    for (; *digits; digits++) {
        if (*digits == '_') continue;
        if (digitValue(*digits) >= base || appendDigit(number, base, digitValue(*digits))) fail("bad number");
    }
}

static void takeNumber(Wide *number, int length) {
    char suffix = lowerCase(word[length - 1]);
    if (*word == '0' && lowerCase(word[1]) == 'x') {
        takeDigits(number, word + 2, 16);
        return;
    }
    if (suffix == 'h' || suffix == 'b') word[length - 1] = 0;
    takeDigits(number, word, suffix == 'h' ? 16 : suffix == 'b' ? 2 : 10);
}

static void needNumber(Value *value) {
    if (value->base) fail("an address cannot be used here");
}

static void takePart(Value *value, Byte part) {
    if (!value->base) setWide(&value->number, (part == HIGH_PART ? value->number.low >> 8 : value->number.low) & 255);
    else if (!value->part) value->part = part;
    else if (part == HIGH_PART) needNumber(value);
}

static void takeSymbol(Value *value) {
    Symbol *symbol = symbolNamed(word);
    Label *label = symbol->label;
    if (symbol->isEquate) {
        *value = symbol->value;
    } else if (sectionOf(label) == IN_CODE) {
        value->base = &codeStart;
        value->number.low = label->offset;
    } else {
        value->base = label;
    }
}

static int isMacro(const char *name);

static void readOperand(Value *value);

static void takeFunction(Value *value, int function) {
    enum { HIGH = 1, LOW, ABS, SGN, DEFINED };
    Wide *number = &value->number;
    if (function == DEFINED) {
        int isParenthesised = accept('(');
        readWord();
        number->low = isMacro(word);
        if (isParenthesised && !accept(')')) fail("')' is missing");
        return;
    }
    readOperand(value);
    if (function <= LOW) {
        takePart(value, function == HIGH ? HIGH_PART : LOW_PART);
        return;
    }
    needNumber(value);
    if (function == SGN && !(number->high & 0x8000u)) setWide(number, isTrue(number));
    else if (function == SGN) number->low = number->high = 0xFFFFu;
    else if (number->high & 0x8000u) negateWide(number);
}

static void readPrefixed(Value *value, char prefix) {
    Wide *number = &value->number;
    int isLiteral = IS_DIGIT(*cursor);
    readOperand(value);
    needNumber(value);
    if (prefix == '!') {
        setWide(number, !isTrue(number));
    } else if (prefix == '~') {
        number->low = ~number->low;
        number->high = ~number->high;
    } else {
        // As in Asm/02, a negative literal is an unsigned word.
        isLiteral = isLiteral && !number->high;
        negateWide(number);
        if (isLiteral) number->high = 0;
    }
}

// What binds more tightly than .0 and .1.
static void readOperand(Value *value) {
    char first = skipBlanks();
    int length = readWord(), found;
    memset(value, 0, sizeof *value);
    if (++nesting > MAX_NESTING) {
        fail("nested too deeply");
    } else if (IS_DIGIT(first)) {
        takeNumber(&value->number, length);
    } else if (length) {
        if ((found = registerOfWord()) >= 0) value->number.low = found;
        else if (strchr(" (", *cursor) && *cursor && (found = findWord("high low abs sgn defined ")) != 0)
            takeFunction(value, found);
        else takeSymbol(value);
    } else if (accept('(')) {
        readValue(value, 1);
        if (!accept(')')) fail("')' is missing");
    } else if (first == '$' && digitValue(cursor[1]) > 15) {
        cursor++;
        value->base = &codeStart;
        value->number.low = lineStart;
    } else if (accept('$') || accept('%')) {
        readWord();
        takeDigits(&value->number, word, first == '$' ? 16 : 2);
    } else if (accept('!') || accept('~') || accept('-')) {
        readPrefixed(value, first);
    } else if ((first == '\'' || first == '"') && cursor[1] && cursor[2] == first) {
        value->number.low = cursor[1];
        cursor += 3;
    } else {
        fail("expected a value");
    }
    nesting--;
}

static void applyOperator(int op, Value *left, Value *right) {
    Word amount = right->number.low;
    if (left->base && !right->base && ((op == T_AND && amount == 255) || (op == T_SHR && amount == 8))) {
        takePart(left, op == T_AND ? LOW_PART : HIGH_PART);
        return;
    }
    if (left->base == &codeStart || right->base == &codeStart) countsBytes = 1;
    if (left->part || right->part) {
        fail("an address cannot be used here");
    } else if (op == T_ADD && !left->base) {
        left->base = right->base;
    } else if (op == T_SUB && left->base == right->base) {
        left->base = NULL;
    } else {
        needNumber(right);
        if (op != T_ADD && op != T_SUB) needNumber(left);
    }
    if (op >= T_DIV && !isTrue(&right->number)) fail("division by zero");
    applyWide(op, &left->number, &right->number, 0);
}

// Takes the binary operators from level `lowest` up.
static void readValue(Value *value, int lowest) {
    // Each operator: two characters, its level, and its token. && and || are bitwise.
    static const Byte operators[][4] = {
        {'&', '&', 1, T_AND}, {'|', '|', 1, T_OR}, {'<', '<', 4, T_SHL}, {'>', '>', 4, T_SHR}, {'=', '=', 2, T_EQ},
        {'!', '=', 2, T_NE},  {'<', '=', 2, T_LE}, {'>', '=', 2, T_GE},  {'=', 0, 2, T_EQ},    {'<', 0, 2, T_LT},
        {'>', 0, 2, T_GT},    {'&', 0, 3, T_AND},  {'|', 0, 3, T_OR},    {'^', 0, 3, T_XOR},   {'+', 0, 5, T_ADD},
        {'-', 0, 5, T_SUB},   {'*', 0, 6, T_MUL},  {'/', 0, 6, T_DIV},   {'%', 0, 6, T_MOD},   {0}};
    readOperand(value);
    for (; *cursor == '.' && (cursor[1] | 1) == '1'; cursor += 2) takePart(value, cursor[1] & 1 ? HIGH_PART : LOW_PART);
    while (skipBlanks()) {
        const Byte *found = *operators;
        Value right;
        while (*found && (*found != *cursor || (found[1] && found[1] != cursor[1]))) found += sizeof *operators;
        if (found[2] < lowest) return;
        cursor += found[1] ? 2 : 1;
        readValue(&right, found[2] + 1);
        applyOperator(found[3], value, &right);
    }
}

static Word readNumber(void) {
    Value value;
    readValue(&value, 1);
    needNumber(&value);
    return value.number.low;
}

static void outputValue(int form, Value *value) {
    int part = value->part == HIGH_PART ? HIGH_BYTE : LOW_BYTE;
    if (!value->base) {
        outputNumber(form, value->number.low);
    } else if (!value->part) {
        outputReference(form, value->base, value->number.low);
    } else {
        if (form == WORD_BIG || form == HIGH_BYTE) outputByte(0);
        if (form != HIGH_BYTE) outputReference(part, value->base, value->number.low);
        if (form == WORD_LITTLE) outputByte(0);
    }
}
