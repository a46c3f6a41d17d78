// The scanner. `token` is the one token of look-ahead.
static unsigned number;  // the value of T_NUMBER, the length of T_STRING, or the operator of T_UPDATE
static Type *numberType;
static const char *functionName = "";
static Symbol *global;  // what T_NAME means outside functions

static void addKeywords(const char *words, int first, int step) {
    for (cursor = (unsigned char *)words; *cursor; first += step) {
        readName();
        addSymbol(bucket(text), text, 0, 1)->value = first;
    }
}

static void predefine(const char *definition) {
    cursor = (unsigned char *)definition;
    defineMacro();
}

static void startTokens(void) {
    addKeywords("void char int short signed unsigned struct union enum const volatile auto register static extern "
                "typedef if else while do for switch case default break continue return goto sizeof __primitive "
                "__LINE__ __FILE__ __FUNCTION__", T_VOID, 1);
    addKeywords("long float double asm inline _Bool _Generic", T_UNSUPPORTED, 0);
    predefine("__ELFOS__ 1");
    predefine("__ELFC__ 1");
    predefine("__STDC__ 1");
}

static unsigned digitValue(int c) {
    if (c >= '0' && c <= '9') return c - '0';
    c |= 32;
    return c >= 'a' && c <= 'f' ? c - ('a' - 10) : 16;
}

static unsigned readDigits(unsigned base, int most) {
    unsigned sum = 0, digit;
    for (; most-- && (digit = digitValue(*cursor)) < base; cursor++) {
        if (sum > 4095 && sum > (0xFFFFu - digit) / base) refuse("long");
        sum = sum * base + digit;
    }
    return sum;
}

static int readNumber(void) {
    int base = *cursor == '0' ? 8 : 10;
    if (base == 8 && (cursor[1] | 32) == 'x') {
        base = 16;
        cursor += 2;
    }
    number = readDigits(base, -1);
    if (number > 0x7FFF) numberType = base == 10 ? smallLongType : unsignedType;
    if ((*cursor | 32) == 'u') {
        numberType = unsignedType;
        cursor++;
    }
    if ((*cursor | 32) == 'l') refuse("long");
    if (*cursor == '.' || (*cursor | 32) == 'e') refuse("float");
    if (isNamePart(*cursor)) fail("bad number");
    return T_NUMBER;
}

static int readCharacter(void) {
    const char *escapes = "n\nt\tr\ra\ab\bf\fv\ve\033";
    int c = *cursor++;
    if (!c) fail("the closing quote is missing");
    if (c != '\\') return c;
    if (digitValue(*cursor) < 8) return readDigits(8, 3) & 255;
    if (!(c = *cursor++)) fail("the closing quote is missing");
    if (c == 'x') return readDigits(16, -1) & 255;
    for (; *escapes; escapes += 2)
        if (*escapes == c) return escapes[1];
    return c;
}

static int follows(int c) {
    if (*cursor != c) return 0;
    cursor++;
    return 1;
}

static int readOperator(int c) {
    // Each character is at the number of its token.
    const char *operators = "|^&  <>    +-*/%", *found;
    int op;
    if (c == '=') return follows('=') ? T_EQ : c;
    if (c == '!') return follows('=') ? T_NE : c;
    if (c == '.' && *cursor == c && cursor[1] == c) {
        cursor += 2;
        return T_ELLIPSIS;
    }
    if (c == '#') refuse("# within a line");
    if (c <= ' ' || c > '~') fail("unexpected character");
    if (!(found = strchr(operators, c))) return c;
    op = found - operators;
    if (op == T_LT || op == T_GT) {
        if (!follows(c)) return follows('=') ? op + (T_LE - T_LT) : op;
        op += T_SHL - T_LT;
    }
    if (op == T_OR && follows(c)) return T_EITHER;
    if (op == T_AND && follows(c)) return T_BOTH;
    if (op == T_ADD && follows(c)) return T_INCREMENT;
    if (op == T_SUB && follows(c)) return T_DECREMENT;
    if (op == T_SUB && follows('>')) return T_ARROW;
    number = op;
    return follows('=') ? T_UPDATE : op;
}

// In #if, `defined` and every name that is left are numbers.
static int nameInCondition(void) {
    int parenthesised;
    number = 0;
    if (textIs("defined")) {
        skipBlanks();
        parenthesised = follows('(');
        number = readMacroName() != NULL;
        skipBlanks();
        if (parenthesised && !follows(')')) fail("bad condition");
    }
    return T_NUMBER;
}

static int keyword(int word) {
    if (word == T_UNSUPPORTED) refuse(text);
    if (word >= T_FILE) {
        number = strlen(strcpy(text, word == T_FILE ? fileName : functionName));
        return T_STRING;
    }
    number = lineNumber;
    return word == T_LINE ? T_NUMBER : word;
}

static int scan(void) {
    int c;
    for (;;) {
        if (!(c = nextCharacter())) return T_END;
        numberType = intType;
        if (!isNamePart(c)) break;
        if (c <= '9') return readNumber();
        readName();
        global = findGlobal(text);
        if (global && global->kind == S_MACRO) {
            if (expand(global)) continue;
            global = findPastMacros(*bucket(text), text);
        }
        if (inCondition) return nameInCondition();
        return global && global->kind == S_KEYWORD ? keyword(global->value) : T_NAME;
    }
    cursor++;
    if (c == '(' || c == ')' || c == ';' || c == ',') return c;
    if (c == '"') {
        for (number = 0; !follows(c); number++) {
            if (number == MAX_LINE) fail("the line is too long");
            text[number] = readCharacter();
        }
        return T_STRING;
    }
    if (c != '\'') return readOperator(c);
    number = readCharacter();
    if (!follows(c)) fail("bad character constant");
    return T_NUMBER;
}

static void advance(void) { token = scan(); }

static int accept(int wanted) {
    if (token != wanted) return 0;
    token = scan();
    return 1;
}

static void expect(int wanted) {
    static char spelling[2];
    if (accept(wanted)) return;
    *spelling = wanted;
    failAbout(spelling, "is missing");
}

static void needName(void) {
    if (token != T_NAME) fail("expected a name");
}

// What the current T_NAME means here, or NULL.
static Symbol *meaning(void) {
    Symbol *local = find(locals, text);
    return local ? local : global;
}
