// Lines of assembly text, with Asm/02's own preprocessor.
enum { MAX_INCLUDES = 3, MAX_SUBSTITUTIONS = 64 };

static Byte hasText;
static char textPath[MAX_PATH];  // the place in the C source
static Word textLine;
static char line[MAX_LINE + 1];
static Word lineLength;
static Definition *macros;
static Byte conditions, skipFrom, wasTaken;  // as in the C preprocessor

// What asm.inc defines, with which each pass starts.
static Definition *standardOps, *standardMacros;
static char *standardStart;

static void takeCharacter(char c);

static Definition *findMacro(const char *name) {
    Definition *macro = macros;
    while (macro && !areAlike(macro->name, name)) macro = macro->next;
    return macro && macro->text ? macro : NULL;
}

static int isMacro(const char *name) { return findMacro(name) != NULL; }

// The end of the quoted text that starts at the cursor, or the cursor if there is none.
static char *endOfQuote(void) {
    char c = *cursor, *end = NULL;
    if (c == '\'' || c == '"' || c == '{') end = cursor[1] && cursor[2] == c ? cursor + 2 : strchr(cursor + 1, c);
    return end ? end : cursor;
}

static void removeComment(void) {
    for (cursor = line; *cursor && *cursor != ';';) cursor = endOfQuote() + 1;
    while (cursor != line && cursor[-1] == ' ') cursor--;
    *cursor = 0;
    cursor = line;
}

// From the cursor on.
static void substituteMacros(void) {
    char *from = cursor;
    int count = 0, isOperandOfDefined = 0;
    while (skipBlanks()) {
        char *start = cursor;
        Definition *macro;
        if (!readWord()) {
            cursor = endOfQuote() + 1;
        } else if (isOperandOfDefined || (start != line && start[-1] == '$') || !(macro = findMacro(word))) {
            isOperandOfDefined = wordIs("defined");
        } else {
            Word length = strlen(macro->text), rest = strlen(cursor);
            if (++count > MAX_SUBSTITUTIONS || (start - line) + length + rest > MAX_LINE) {
                fail("the macro expansion is too long");
                return;
            }
            memmove(start + length, cursor, rest + 1);
            memcpy(cursor = start, macro->text, length);
        }
    }
    cursor = from;
}

// Gives 0 if the file cannot be opened.
static int assembleFile(const char *folder, const char *name) {
    static File *files;
    static Byte depth;
    char bytes[MAX_PATH];
    File *file;
    int count;
    if (!files) files = allocateLasting(MAX_INCLUDES * sizeof(File));
    file = files + depth;
    if (depth == MAX_INCLUDES) stop("has assembly text whose #include is nested too deeply");
    if (strlen(folder) + strlen(name) >= MAX_PATH) return 0;
    strcpy(strcpy(bytes, folder) + strlen(folder), name);
    if (!fileOpen(file, bytes)) return 0;
    depth++;
    lineLength = 0;
    while ((count = fileRead(file, bytes, sizeof bytes)) != 0)
        for (int i = 0; i < count; i++) takeCharacter(bytes[i]);
    takeCharacter('\n');
    depth--;
    fileClose(file);
    return 1;
}

static void include(void) {
    char *name, *last;
    skipBlanks();
    for (last = name = cursor; *cursor; cursor++)
        if (*cursor == '/') last = cursor + 1;
    if (!strcmp(last, "ops_c.inc") || !strcmp(last, "os_api.inc") || !strcmp(last, "elfc.inc")) return;
    if (!assembleFile("", name) && !assembleFile(job.includeFolder, name)) fail("the file cannot be opened");
}

static int conditionHolds(void) {
    Value value;
    substituteMacros();
    readValue(&value, 1);
    needNumber(&value);
    return isTrue(&value.number);
}

static void chooseBranch(int holds) {
    skipFrom = holds ? 0 : conditions;
    wasTaken = 0;
}

// As in Asm/02, an unknown word is ignored.
static void directive(void) {
    enum { IF = 1, IFDEF, IFNDEF, ELIF, ELSE, ENDIF, DEFINE, UNDEF, INCLUDE, ERROR };
    int place = readWord() ? findWord("if ifdef ifndef elif else endif define undef include error ") : 0;
    if (place == IFDEF || place == IFNDEF || place == DEFINE || place == UNDEF) readWord();
    if (place >= IF && place <= IFNDEF) {
        conditions++;
        if (!skipFrom) chooseBranch(place == IF ? conditionHolds() : isMacro(word) == (place == IFDEF));
    } else if (place >= ELIF && place <= ENDIF) {
        if (!conditions) {
            fail("#if is missing");
        } else if (place == ENDIF) {
            if (skipFrom == conditions--) skipFrom = 0;
        } else if (!skipFrom) {
            skipFrom = conditions;
            wasTaken = 1;
        } else if (skipFrom == conditions && !wasTaken) {
            chooseBranch(place == ELSE || conditionHolds());
        }
    } else if (!skipFrom) {
        if (place == DEFINE) addDefinition(&macros, word, "", skipBlanks() ? cursor : "1");
        if (place == UNDEF) addDefinition(&macros, word, "", "")->text = NULL;
        if (place == INCLUDE) include();
        if (place == ERROR) fail("is an error");
    }
}

// Errors count only when the code is written, since labels may be unknown before.
static void assembleLine(void) {
    lineError = lineLength > MAX_LINE ? "the line is too long" : NULL;
    line[lineError ? 0 : lineLength] = 0;
    lineLength = 0;
    removeComment();
    if (accept('#')) {
        directive();
    } else if (*cursor && !skipFrom) {
        substituteMacros();
        statement();
    }
    if (lineError && writtenSection == IN_CODE) {
        cursor = line;
        report(textPath, textLine, skipBlanks() ? cursor : NULL, lineError);
    }
    lineError = NULL;
}

static void takeCharacter(char c) {
    if (c == '\n' || c == '\r') assembleLine();
    else if (lineLength <= MAX_LINE) line[lineLength++] = c < ' ' && (c == '\t' || c == 26) ? ' ' : c;
}

static void startText(void) {
    if (hasText) passingStart = standardStart;
    definedOps = standardOps;
    macros = standardMacros;
    linkLines = NULL;
    conditions = skipFrom = allows1805 = isLittleEndian = wantsPage = hasFarBranch = followsSkip = 0;
}

// The operands of R_TEXT.
static void assembleRecordedText(void) {
    char c;
    textLine = getWord();
    getText(textPath);
    if (!hasText) {
        if (!assembleFile(job.includeFolder, "asm.inc")) fatal("asm.inc", "cannot be opened");
        standardOps = definedOps;
        standardMacros = macros;
        standardStart = passingStart;
        hasText = hasChanged = 1;
    }
    while ((c = getByte()) != 0) takeCharacter(c);
    takeCharacter('\n');
}
