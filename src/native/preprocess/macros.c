// Macros, which are stored and expanded as text with the marks of sources.c.
enum { MAX_EXPANSIONS = 40, MAX_PARAMETERS = 32, MACRO_BUCKETS = 32, DRAFT_BYTES = 1536 };

enum { M_OBJECT, M_FUNCTION, M_VARIADIC, M_LINE, M_FILE, M_DATE, M_TIME };

typedef struct Macro {
    struct Macro *next;
    Name *name;
    Byte kind;
    Byte parameterCount;
    Byte isActive;  // while its expansion is being read
    char body[2];   // as long as it needs to be
} Macro;

typedef struct {
    char *resume;
    char *free;    // what passingStart goes back to
    Macro *macro;  // NULL for an argument, whose end is not passed
} Expansion;

static Macro *macros[MACRO_BUCKETS];  // the latest first
static Expansion expansions[MAX_EXPANSIONS], *expansionsEnd = expansions;
// A stack of the arguments and expansions that are being built. A finished expansion passes in the pool.
static char draft[DRAFT_BYTES], *draftEnd = draft;
static char separator;  // what has been passed since the last token: a blank, GAP or 0

static int nextLine(void);
static int expand(Macro *macro);

// The place of a name in the pool is as good as a hash.
static Macro **macroBucket(Name *name) {
    return macros + ((Word)((char *)name - freeStart()) / ALIGNMENT & (MACRO_BUCKETS - 1));
}

static Macro *macroOf(Name *name) {
    Macro *macro = name->number & IS_MACRO ? *macroBucket(name) : NULL;
    while (macro && macro->name != name) macro = macro->next;
    return macro;
}

static Macro *addMacro(Name *name, Byte kind, const char *body) {
    Macro **list = macroBucket(name), *macro = allocateLasting(sizeof(Macro) - 1 + strlen(body));
    name->number |= IS_MACRO;
    macro->name = name;
    macro->kind = kind;
    strcpy(macro->body, body);
    macro->next = *list;
    return *list = macro;
}

static void addBuiltInMacros(void) {
    cursor = "__LINE__ __FILE__ __DATE__ __TIME__";
    for (Byte kind = M_LINE; *cursor; kind++) addMacro(readNextName(), kind, "");
}

static void add(char c) {
    if (draftEnd == draft + DRAFT_BYTES) stop("the macro expansion is too long");
    *draftEnd++ = c;
}

static void addText(const char *text) {
    while (*text) add(*text++);
}

// Copies one character, a whole number or a whole quoted constant.
static void copyPiece(void) {
    char first = *cursor++, c;
    add(first);
    if (IS_DIGIT(first)) {
        while (c = *cursor, IS_NAME_PART(c)) add(*cursor++);
    } else if (first == '"' || first == '\'') {
        while ((c = *cursor) != 0) {
            add(*cursor++);
            if (c == first) break;
            if (c == '\\' && *cursor) add(*cursor++);
        }
    }
}

static void trimDraft(const char *start) {
    while (draftEnd != start && (draftEnd[-1] == ' ' || draftEnd[-1] == GAP)) draftEnd--;
}

static int startsName(char c) { return c > '9' && IS_NAME_PART(c); }

// ---- Definitions

static Name *parameters[MAX_PARAMETERS];
static Byte parameterCount;

static Name *readMacroName(void) {
    if (!startsName(skipBlanks())) complain("expected a name");
    return readName();
}

// Gives the kind of the macro.
static int readParameters(void) {
    int kind = M_FUNCTION;
    parameterCount = 0;
    if (!follows('(')) return M_OBJECT;
    if (skipBlanks() != ')') {
        do {
            if (parameterCount == MAX_PARAMETERS) stop("the macro has too many parameters");
            if (skipBlanks() == '.') {
                char *dots = cursor;
                cursor = "__VA_ARGS__";
                parameters[parameterCount++] = readName();
                cursor = dots;
            } else {
                parameters[parameterCount++] = readMacroName();
            }
            if (skipBlanks() == '.' && follows('.') && follows('.') && follows('.')) kind = M_VARIADIC;
            skipBlanks();
        } while (kind == M_FUNCTION && follows(','));
    }
    if (!follows(')')) complainAbout(")", "is missing");
    return kind;
}

// Adds a name of the body, and gives its mark if it is a parameter.
static char *addBodyName(char mark) {
    Name *name = readName();
    for (Byte i = 0; i < parameterCount; i++) {
        if (parameters[i] != name) continue;
        if (mark != RAW_PARAMETER) add(GAP);
        add(mark);
        add('0' + i);
        add(GAP);
        return draftEnd - 3;
    }
    addText(name->text);
    return NULL;
}

// ## is carried out here, by leaving nothing between its operands.
static void readBody(int kind) {
    char *body = draftEnd, *latestMark = NULL, mark = PARAMETER, c;
    skipBlanks();
    while ((c = *cursor) != 0) {
        if (c == '#' && cursor[1] == '#') {
            cursor += 2;
            trimDraft(body);
            if (!skipBlanks() || draftEnd == body) complainAbout("##", "needs two operands");
            if (latestMark == draftEnd - 2 && *latestMark == PARAMETER) *latestMark = RAW_PARAMETER;
            mark = RAW_PARAMETER;
            continue;
        }
        if (c == '#' && kind != M_OBJECT) {
            cursor++;
            skipBlanks();
            if (!addBodyName(QUOTED_PARAMETER)) complainAbout("#", "needs a parameter");
        } else if (parameterCount && startsName(c)) {
            latestMark = addBodyName(mark);
        } else {
            copyPiece();
        }
        mark = PARAMETER;
    }
    trimDraft(body);
    add(0);
}

static void defineMacro(void) {
    Name *name = readMacroName();
    char *body = draftEnd;
    int kind = readParameters();
    readBody(kind);
    addMacro(name, kind, draftEnd = body)->parameterCount = parameterCount;
}

// ---- Expansion

static void separate(void) {
    if (!separator) separator = GAP;
}

static void enterText(char *text, Macro *macro) {
    Expansion *expansion = expansionsEnd++;
    if (expansion == expansions + MAX_EXPANSIONS) stop("macros are nested too deeply");
    expansion->resume = cursor;
    expansion->free = passingStart;
    if ((expansion->macro = macro) != NULL) macro->isActive = 1;
    cursor = text;
    separate();
}

static void leaveText(void) {
    Expansion *expansion = --expansionsEnd;
    cursor = expansion->resume;
    passingStart = expansion->free;
    if (expansion->macro) expansion->macro->isActive = 0;
    separate();
}

// Moves to the next token, past ended expansions and lines, and gives its first character, or 0 if there is none.
static char nextCharacter(void) {
    for (;;) {
        char *at = cursor, c;
        while (*at == ' ') at++;
        if (at != cursor) separator = ' ';
        if ((c = *(cursor = at)) > GAP) return c;
        if (c) {
            cursor++;
            separate();
        } else if (expansionsEnd != expansions) {
            if (!expansionsEnd[-1].macro) return 0;
            leaveText();
        } else {
            if (!nextLine()) return 0;
            separator = ' ';
        }
    }
}

static void addSeparator(void) {
    if (separator) add(separator);
    separator = 0;
}

// Adds the text with its macros expanded.
static void addExpansionOf(char *text) {
    char c;
    enterText(text, NULL);
    separator = 0;
    while ((c = nextCharacter()) != 0) {
        Name *name;
        Macro *macro;
        addSeparator();
        if (c != PAINTED && !startsName(c)) {
            copyPiece();
            continue;
        }
        follows(PAINTED);
        macro = macroOf(name = readName());
        if (c == PAINTED || (macro && macro->isActive)) add(PAINTED);
        else if (macro && expand(macro)) continue;
        addText(name->text);
    }
    leaveText();
}

// Adds the arguments one after the other, each with a final zero. Gives 0 if their number is wrong.
static int readArguments(Name *name, Macro *macro) {
    char *first = draftEnd, *start = first, c;
    int count = 1, depth = 0;
    for (cursor++; (c = nextCharacter()) != ')' || depth;) {
        if (!c) stopAbout(name->text, "has no ')'");
        if (c == ',' && !depth && (count != macro->parameterCount || macro->kind != M_VARIADIC)) {
            cursor++;
            count++;
            add(0);
            start = draftEnd;
        } else {
            if (draftEnd == start) separator = 0;
            addSeparator();
            depth += (c == '(') - (c == ')');
            copyPiece();
        }
    }
    cursor++;
    add(0);
    add(0);  // in case the variable arguments were left out
    if (!macro->parameterCount) return count == 1 && !*first;
    return count == macro->parameterCount || (macro->kind == M_VARIADIC && count + 1 == macro->parameterCount);
}

static void addQuoted(const char *text) {
    char quote = 0, isEscaped = 0, c;
    add('"');
    while ((c = *text++) != 0) {
        if (c <= PAINTED) continue;
        if (c == '"' || (c == '\\' && quote)) add('\\');
        add(c);
        if (!quote && (c == '"' || c == '\'')) quote = c;
        else if (c == quote && !isEscaped) quote = 0;
        isEscaped = c == '\\' && !isEscaped;
    }
    add('"');
}

static void substitute(Macro *macro, char *arguments) {
    for (char *from = macro->body; *from; from++) {
        char mark = *from, *argument = arguments;
        if (mark < PARAMETER || mark > QUOTED_PARAMETER) {
            add(mark);
            continue;
        }
        for (char number = *++from; number != '0'; number--) argument += strlen(argument) + 1;
        if (mark == PARAMETER) {
            addExpansionOf(argument);
        } else if (mark == QUOTED_PARAMETER) {
            addQuoted(argument);
        } else {
            // As in GCC, `, ## __VA_ARGS__` loses its comma if there are none.
            if (!*argument && macro->kind == M_VARIADIC && from[-2] == ',') draftEnd--;
            for (; *argument; argument++)
                if (*argument != PAINTED) add(*argument);
        }
    }
}

static void addNumber(unsigned number) {
    if (number > 9) addNumber(number / 10);
    add('0' + number % 10);
}

static void addTwoDigits(Byte number, char filler, char after) {
    if (number < 10) add(filler);
    addNumber(number);
    add(after);
}

static void addBuiltIn(int kind) {
    char clock[6];
    if (kind == M_LINE) {
        addNumber(lineNumber);
        return;
    }
    add('"');
    if (kind == M_FILE) {
        for (char *from = source->path; *from; add(*from++))
            if (*from == '"' || *from == '\\') add('\\');
        add('"');
        return;
    }
    readClock(clock);
    if (kind == M_TIME) {
        for (Byte i = 3; i < 6; i++) addTwoDigits(clock[i], '0', i < 5 ? ':' : '"');
        return;
    }
    for (Byte i = 0; i < 4; i++) add("Dec Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov "[clock[0] % 12 * 4 + i]);
    addTwoDigits(clock[1], ' ', ' ');
    addNumber(1972 + clock[2]);
    add('"');
}

static void printExpansion(Name *name, const char *text) {
    endProgress();
    print("Macro ");
    print(name->text);
    print(": \"");
    for (; *text; text++)
        if (*text > PAINTED) printCharacter(*text);
    print("\"\n");
}

// Goes on in the expansion of a macro whose name has just been read. Gives 0 if it needs arguments and has none.
static int expand(Macro *macro) {
    Name *name = macro->name;
    char *start = draftEnd, *text = macro->body;
    if (macro->kind != M_OBJECT) {
        if (macro->kind >= M_LINE) {
            text = draftEnd;
            addBuiltIn(macro->kind);
        } else {
            int fits;
            if (nextCharacter() != '(') return 0;
            fits = readArguments(name, macro);
            text = draftEnd;
            if (fits) substitute(macro, start);
            else complainAbout(name->text, "has the wrong number of arguments");
        }
        add(0);
        separator = 0;
    }
    if (job.printsMacros) printExpansion(name, text);
    enterText(text, macro);
    if (macro->kind != M_OBJECT) cursor = strcpy(allocatePassing(draftEnd - text), text);
    draftEnd = start;
    return 1;
}
