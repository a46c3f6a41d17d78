// The lines that start with #.
enum { MAX_CONDITIONS = 63 };

// In the order of readDirective.
enum {
    D_DECLARE,
    D_DEFINE,
    D_IF,
    D_IFDEF,
    D_IFNDEF,
    D_ELIF,
    D_ELSE,
    D_ENDIF,
    D_UNDEF,
    D_INCLUDE,
    D_LINE,
    D_ERROR,
    D_WARNING,
    D_PRAGMA
};

static Byte skipFrom;  // the depth of the #if whose lines are being skipped, or 0
static Byte wasTaken;  // whether that one has had its true branch
static Byte hadElse[MAX_CONDITIONS + 1];

// Takes the name at the cursor if it is among some words that end in blanks, and gives its place; or else -1.
static int takeWord(const char *words) {
    for (int place = 0; *words; place++) {
        char *at = cursor;
        for (; *words != ' ' && *at == *words; words++) at++;
        if (*words == ' ' && !IS_NAME_PART(*at)) {
            cursor = at;
            return place;
        }
        while (*words++ != ' ') continue;
    }
    return -1;
}

static int readDirective(void) {
    return takeWord("declare define if ifdef ifndef elif else endif undef include line error warning pragma ");
}

// Quotes the word that starts at `start`.
static void complainAboutWord(char *start, const char *cause) {
    cursor = start;
    complainAbout(readName()->text, cause);
}

static void chooseBranch(int holds) {
    skipFrom = holds ? 0 : conditions;
    wasTaken = 0;
}

static void conditional(Byte directive, char *word) {
    if (directive <= D_IFNDEF) {
        if (conditions == MAX_CONDITIONS) stop("nested too deeply");
        hadElse[++conditions] = 0;
        if (skipFrom) return;
        chooseBranch(directive == D_IF ? conditionHolds() : !macroOf(readMacroName()) == (directive == D_IFNDEF));
    } else if (conditions == source->conditions) {
        complainAboutWord(word, "has no #if");
    } else if (directive == D_ENDIF) {
        if (skipFrom == conditions--) skipFrom = 0;
    } else {
        if (hadElse[conditions]) complainAboutWord(word, "comes after #else");
        hadElse[conditions] = directive == D_ELSE;
        if (!skipFrom) {
            skipFrom = conditions;
            wasTaken = 1;
        } else if (skipFrom == conditions && !wasTaken) {
            chooseBranch(directive == D_ELSE || conditionHolds());
        }
    }
}

// The text stays good until the next macro is expanded.
static void expandLine(void) {
    char *start = draftEnd;
    addExpansionOf(cursor);
    add(0);
    cursor = start;
    for (draftEnd = start; *cursor; cursor++)
        if (*cursor > PAINTED) *draftEnd++ = *cursor;
    *draftEnd = 0;
    cursor = draftEnd = start;
}

// Takes <name> or "name".
static char *readPath(void) {
    char first = skipBlanks(), *end = NULL;
    if (first == '<' || first == '"') end = strchr(cursor + 1, first == '<' ? '>' : '"');
    if (!end) stop("expected a file name");
    *end = 0;
    if (end - cursor > MAX_PATH) stopAbout(cursor + 1, "is too long a name");
    return cursor + 1;
}

// Looks in the folder that `beside` is in.
static int includeFrom(const char *beside, const char *name) {
    static char path[2 * MAX_PATH];
    char *end = path + strlen(strcpy(path, beside));
    while (end != path && end[-1] != '/') end--;
    strcpy(end, name);
    return strlen(path) < MAX_PATH && (nameOfPath(path)->number || openSource(path));
}

static void include(void) {
    Source *outer = source;
    char *name;
    if (startsName(skipBlanks())) expandLine();
    name = readPath();
    if (*name == '/') {
        if (includeFrom("", name)) return;
    } else {
        if (name[-1] == '"' && (includeFrom(source->path, name) || includeFrom("", name))) return;
        if (includeFrom(job.includeFolder, name)) {
            if (source != outer) source->isHeader = 1;
            return;
        }
    }
    stopAbout(name, "cannot be opened");
}

static void setLine(void) {
    expandLine();
    if (digitValue(skipBlanks()) > 9 || readDigits(10, -1) || scannedNumber.high) complain("bad line number");
    source->lines = scannedNumber.low - 1;
    if (!skipBlanks()) return;
    strcpy(source->path, readPath());
    sourceIsNew = 1;
}

// All but the pragmas of other compilers are assembly text.
static void pragma(void) {
    enum { ONCE, MARK, PACK, PUSH_MACRO, POP_MACRO, OUTPUT };
    char *text = cursor;
    int place;
    skipBlanks();
    place = takeWord(
        "once mark pack push_macro pop_macro output STDC GCC clang elfc message warning region endregion ");
    if (*cursor == ':' || (place == MARK && (!skipBlanks() || *cursor == ';'))) place = -1;  // a label, or the opcode
    if (place == ONCE) {
        nameOfPath(source->path)->number = 1;
    } else if (place >= PACK && place <= OUTPUT) {
        cursor = text;
        complainAbout(readNextName()->text, "is not supported");
    } else if (place < 0) {
        if (strlen(text) > MAX_PIECE) stop("the line is too long");
        markPlace();
        putPiece(T_PRAGMA, text, strlen(text));
    }
}

static void warn(void) {
    endProgress();
    print(source->path);
    printCharacter(':');
    printNumber(lineNumber);
    print(": warning:");
    print(cursor);
    printCharacter('\n');
}

static void obeyDirective(void) {
    char *start = cursor - 1, *word;
    int directive;
    if (!skipBlanks()) return;
    word = cursor;
    if ((directive = readDirective()) >= D_IF && directive <= D_ENDIF) {
        conditional(directive, word);
        return;
    }
    if (skipFrom) return;
    switch (directive) {
    case D_DECLARE: noteDeclaration(); break;
    case D_DEFINE: defineMacro(); break;
    case D_UNDEF: readMacroName()->number &= ~IS_MACRO; break;
    case D_INCLUDE: include(); break;
    case D_LINE: setLine(); break;
    case D_ERROR: complain(start); break;
    case D_WARNING: warn(); break;
    case D_PRAGMA: pragma(); break;
    default: complainAboutWord(word, "is not a directive");
    }
}

// Moves to the next line of C. Gives 0 at the end of the program.
static int nextLine(void) {
    while (sourceCount) {
        if (!readLine()) {
            closeSource();
        } else if (skipBlanks() == '#') {
            cursor++;
            obeyDirective();
        } else if (!skipFrom) {
            return 1;
        }
    }
    cursor = "";
    return 0;
}
