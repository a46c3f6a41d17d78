// Source lines, directives and macros. The scanner reads at `cursor`, in the line or in a macro's expansion.
enum { READ_BYTES = 32, MAX_EXPANSIONS = 16, EXPANSION_BYTES = 600, MAX_PARAMETERS = 8, END_OF_FILE = 26 };

typedef struct {
    char name[MAX_PATH];
    unsigned lines;
    int conditions;  // how many were open at its start
    unsigned char *next, *end, bytes[READ_BYTES];
} Source;

typedef struct {
    unsigned char *resume, *free;
    Symbol *macro;
} Expansion;

static Source sources[MAX_FILES - 1], *source;
static int sourceCount;
static unsigned char line[MAX_LINE + 2], *cursor = line;
static char text[MAX_LINE];  // the latest name or string
static Expansion expansions[MAX_EXPANSIONS];
static int expansionCount;
static unsigned char expanded[EXPANSION_BYTES], *expandedEnd = expanded;
static int conditions;  // how many #if are open
static int skipFrom;    // the depth of the one whose lines are being skipped, or 0
static int wasTaken;    // whether that one has had its true branch
static int inCondition, token;

static void openSource(const char *name) {
    if (sourceCount == MAX_FILES - 1) fail("#include is nested too deeply");
    if (strlen(name) >= MAX_PATH || !fileOpen(sourceCount + 1, name)) failAbout(name, "cannot be opened");
    source = sources + sourceCount++;
    fileName = strcpy(source->name, name);
    source->lines = 0;
    source->conditions = conditions;
    source->next = source->end;
}

// The next byte, which stays unread.
static int peekByte(void) {
    int count;
    if (source->next == source->end) {
        count = fileRead(sourceCount, source->next = source->bytes, READ_BYTES);
        if (count < 0) fail("the file cannot be read");
        if (!count) source->bytes[count++] = END_OF_FILE;
        source->end = source->next + count;
    }
    return *source->next;
}

// CR LF and a lone CR are read as LF. The end of the file is never passed.
static int readByte(void) {
    Source *in = source;
    int c;
    if (in->next == in->end) peekByte();
    if ((c = *in->next++) >= ' ') return c;
    if (c == END_OF_FILE) {
        in->next--;
    } else if (c == '\n' || c == '\r') {
        if (c == '\r' && peekByte() == '\n') in->next++;
        in->lines++;
        return '\n';
    }
    return c == '\t' || c == END_OF_FILE ? c : ' ';
}

static void skipComment(void) {
    int c = readByte(), before;
    do {
        before = c;
        if ((c = readByte()) == END_OF_FILE) fail("the comment has no end");
    } while (c != '/' || before != '*');
}

// Reads a line with its continuations and without its comments. Gives 0 at the end of the file.
static int readLine(void) {
    unsigned char *to = line;
    int c, quote = 0, escaped = 0;
    if (peekByte() == END_OF_FILE) return 0;
    lineNumber = source->lines + 1;
    while ((c = readByte()) != '\n' && c != END_OF_FILE) {
        if (c == '\\' && (peekByte() == '\n' || peekByte() == '\r')) {
            readByte();
            continue;
        }
        if (quote) {
            if (c == quote && !escaped) quote = 0;
            escaped = c == '\\' && !escaped;
        } else if (c <= '/') {
            if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '\t') {
                c = ' ';
            } else if (c == '/' && peekByte() == '*') {
                readByte();
                skipComment();
                c = ' ';
            } else if (c == '/' && peekByte() == '/') {
                while ((c = readByte()) != '\n' && c != END_OF_FILE)
                    if (c == '\\') readByte();
                break;
            }
        }
        if (to == line + MAX_LINE) fail("the line is too long");
        *to++ = c;
    }
    *to = 0;
    cursor = line;
    if (lineNumber == 1 && line[0] == 0xEF && line[1] == 0xBB && line[2] == 0xBF) cursor += 3;
    return 1;
}

static int skipBlanks(void) {
    while (*cursor == ' ') cursor++;
    return *cursor;
}

static int isNamePart(int c) { return c >= 'a' ? c <= 'z' : c >= 'A' ? c <= 'Z' || c == '_' : c >= '0' && c <= '9'; }

static void readName(void) {
    char *to = text;
    skipBlanks();
    while (isNamePart(*cursor)) *to++ = *cursor++;
    *to = 0;
}

static int textIs(const char *word) { return !strcmp(text, word); }

static Symbol *readMacroName(void) {
    Symbol *symbol;
    readName();
    if (!*text) fail("expected a name");
    symbol = findGlobal(text);
    return symbol && symbol->kind == S_MACRO ? symbol : NULL;
}

static void addExpanded(int c) {
    if (expandedEnd == expanded + EXPANSION_BYTES) fail("the macro expansion is too long");
    *expandedEnd++ = c;
}

// Copies one character, or a whole quoted constant.
static void copyPiece(void) {
    int first = *cursor++, c;
    addExpanded(first);
    if (first != '"' && first != '\'') return;
    while ((c = *cursor) != 0) {
        addExpanded(*cursor++);
        if (c == first) break;
        if (c == '\\' && *cursor) addExpanded(*cursor++);
    }
}

// In the stored body, a parameter is the byte with its number.
static void defineMacro(void) {
    unsigned char *body = expandedEnd;
    static Symbol *parameters;
    Symbol *name, *symbol;
    int count = 0;
    char *scoped = scopedStart;
    readMacroName();
    name = looseSymbol(text);
    parameters = NULL;
    if (*cursor == '(') {
        count = 1;
        do {
            cursor++;
            readName();
            if (*text) addSymbol(&parameters, text, 0, 0)->value = count++;
        } while (skipBlanks() == ',');
        if (*cursor == '.') refuse("... in a macro");
        if (*cursor++ != ')' || count > MAX_PARAMETERS + 1) fail("bad or too many macro parameters");
    }
    skipBlanks();
    while (*cursor) {
        if (*cursor == '#') refuse("# or ## in a macro");
        if (!isNamePart(*cursor)) {
            copyPiece();
            continue;
        }
        readName();
        if ((symbol = find(parameters, text)) != NULL) addExpanded(symbol->value);
        else for (char *from = text; *from;) addExpanded(*from++);
    }
    addExpanded(0);
    symbol = addSymbol(bucket(name->name), name->name, expandedEnd - body, 1);
    symbol->kind = S_MACRO;
    symbol->value = count;
    strcpy(afterName(symbol), (char *)body);
    expandedEnd = body;
    scopedStart = scoped;
}

static void include(void) {
    int end = skipBlanks() == '<' ? '>' : '"';
    char *name = (char *)cursor + 1, *last = NULL;
    if (*cursor == '<' || *cursor == '"') last = strchr(name, end);
    if (!last) fail("expected a file name");
    *last = 0;
    openSource(name);
}

static int condition(void) {
    int holds;
    inCondition = 1;
    advance();
    holds = conditionHolds();
    if (token != T_END) fail("bad condition");
    inCondition = 0;
    return holds;
}

static void chooseBranch(int holds) {
    skipFrom = holds ? 0 : conditions;
    wasTaken = 0;
}

static void directive(void) {
    Symbol *macro;
    int wanted;
    readName();
    if ((wanted = textIs("ifdef")) || textIs("ifndef")) {
        conditions++;
        if (!skipFrom) chooseBranch((readMacroName() != NULL) == wanted);
    } else if (textIs("if")) {
        conditions++;
        if (!skipFrom) chooseBranch(condition());
    } else if ((wanted = textIs("else")) || textIs("elif") || textIs("endif")) {
        if (conditions == source->conditions) failAbout(text, "has no #if");
        if (textIs("endif")) {
            if (skipFrom == conditions--) skipFrom = 0;
        } else if (!skipFrom) {
            skipFrom = conditions;
            wasTaken = 1;
        } else if (skipFrom == conditions && !wasTaken) {
            chooseBranch(wanted || condition());
        }
    } else if (skipFrom || !*text) {
        return;
    } else if (textIs("define")) {
        defineMacro();
    } else if (textIs("undef")) {
        for (unsigned char *name = cursor; (macro = readMacroName()) != NULL; cursor = name) *macro->name = 0;
    } else if (textIs("include")) {
        include();
    } else if (textIs("error")) {
        fail((char *)line);
    } else {
        refuse(text);
    }
}

// Moves to the next character of the program, past ended expansions, lines and files. Gives 0 at its end.
static int nextCharacter(void) {
    while (!skipBlanks()) {
        if (expansionCount) {
            cursor = expansions[--expansionCount].resume;
            expandedEnd = expansions[expansionCount].free;
        } else if (inCondition || !sourceCount) {
            return 0;
        } else if (!readLine()) {
            if (conditions != source->conditions) fail("#if has no #endif");
            fileClose(sourceCount--);
            if (sourceCount) {
                fileName = (--source)->name;
                lineNumber = source->lines;
            }
        } else if (skipBlanks() == '#' || skipFrom) {
            if (*cursor++ == '#') directive();
            *(cursor = line) = 0;
        }
    }
    return *cursor;
}

// Reads the arguments of a macro to expandedEnd. They may go on in the next lines.
static void readArguments(Symbol *macro, unsigned char **arguments) {
    unsigned count = 1;
    int depth = 0, c;
    arguments[1] = expandedEnd;
    for (cursor++; (c = *cursor) != ')' || depth;) {
        if (!c) {
            if (expansionCount) cursor = expansions[--expansionCount].resume;
            else if (inCondition || !readLine()) failAbout(macro->name, "has no ')'");
            addExpanded(' ');
        } else if (c == ',' && !depth) {
            if (++count >= macro->value) break;
            cursor++;
            addExpanded(0);
            arguments[count] = expandedEnd;
        } else {
            depth += (c == '(') - (c == ')');
            copyPiece();
        }
    }
    if (c != ')' || count + 1 < macro->value) failAbout(macro->name, "has the wrong number of arguments");
    cursor++;
    addExpanded(0);
}

// Gives 0 if the name, which is in `text`, stays as it is.
static int expand(Symbol *macro) {
    static unsigned char *arguments[MAX_PARAMETERS + 1];
    unsigned char *start, *body, *from;
    Expansion *expansion;
    if (macro->value && nextCharacter() != '(') {
        strcpy(text, macro->name);
        return 0;
    }
    // A macro with parameters stays live within itself, since its arguments are expanded there.
    for (int i = 0; i < expansionCount && !macro->value; i++)
        if (expansions[i].macro == macro) return 0;
    if (expansionCount == MAX_EXPANSIONS) failAbout(macro->name, "is recursive or nested too deeply");
    start = expandedEnd;
    body = (unsigned char *)afterName(macro);
    if (macro->value) {
        readArguments(macro, arguments);
        from = body;
        body = expandedEnd;
        for (; *from; from++) {
            if (*from > MAX_PARAMETERS) addExpanded(*from);
            else for (unsigned char *argument = arguments[*from]; *argument;) addExpanded(*argument++);
            if (*from <= MAX_PARAMETERS || (from[1] && from[1] <= MAX_PARAMETERS)) addExpanded(' ');
        }
        addExpanded(0);
        memmove(start, body, expandedEnd - body);
        expandedEnd -= body - start;
        body = start;
    }
    expansion = expansions + expansionCount++;
    expansion->resume = cursor;
    expansion->free = expansionCount == 1 ? expanded : start;
    expansion->macro = macro;
    cursor = body;
    return 1;
}
