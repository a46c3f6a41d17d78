// The lines that start with #.
enum { MAX_CONDITIONS = 63 };

// In the order of addDirectives.
enum {
    D_IF = 1,
    D_IFDEF,
    D_IFNDEF,
    D_ELIF,
    D_ELSE,
    D_ENDIF,
    D_DECLARE,
    D_DEFINE,
    D_UNDEF,
    D_INCLUDE,
    D_LINE,
    D_ERROR,
    D_WARNING,
    D_PRAGMA,
    READ_ONCE  // on a file's path
};

static Byte skipFrom;  // the depth of the #if whose lines are being skipped, or 0
static Byte wasTaken;  // whether that one has had its true branch
static Byte hadElse[MAX_CONDITIONS + 1];

static void addDirectives(void) {
    cursor = "if ifdef ifndef elif else endif declare define undef include line error warning pragma";
    for (Byte directive = D_IF; *cursor; directive++) readNextName()->directive = directive;
}

static void chooseBranch(int holds) {
    skipFrom = holds ? 0 : conditions;
    wasTaken = 0;
}

static void conditional(Name *name) {
    Byte directive = name->directive;
    if (directive <= D_IFNDEF) {
        if (conditions == MAX_CONDITIONS) stop("nested too deeply");
        hadElse[++conditions] = 0;
        if (skipFrom) return;
        chooseBranch(directive == D_IF ? conditionHolds() : !readMacroName()->macro == (directive == D_IFNDEF));
    } else if (conditions == source->conditions) {
        complainAbout(name->text, "has no #if");
    } else if (directive == D_ENDIF) {
        if (skipFrom == conditions--) skipFrom = 0;
    } else {
        if (hadElse[conditions]) complainAbout(name->text, "comes after #else");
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
    return strlen(path) < MAX_PATH && (nameOfPath(path)->directive == READ_ONCE || openSource(path));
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

static int isAmong(const char *word, const char *words) {
    for (; *words; words += strlen(words) + 1)
        if (!strcmp(word, words)) return 1;
    return 0;
}

// All but the pragmas of other compilers are assembly text.
static void pragma(void) {
    char *text = cursor, *word = readNextName()->text;
    if (!strcmp(word, "once")) {
        nameOfPath(source->path)->directive = READ_ONCE;
    } else if (isAmong(word, "pack\0push_macro\0pop_macro\0output\0")) {
        complainAbout(word, "is not supported");
    } else if (strlen(text) > MAX_PIECE) {
        complain("the line is too long");
    } else if (!isAmong(word, "STDC\0GCC\0clang\0elfc\0message\0warning\0region\0endregion\0") &&
               (strcmp(word, "mark") || !skipBlanks() || *cursor == ';')) {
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

static void directive(void) {
    char *start = cursor - 1;
    Name *name;
    if (!skipBlanks()) return;
    name = readName();
    if (name->directive && name->directive <= D_ENDIF) {
        conditional(name);
        return;
    }
    if (skipFrom) return;
    switch (name->directive) {
    case D_DECLARE: noteDeclaration(); break;
    case D_DEFINE: defineMacro(); break;
    case D_UNDEF: readMacroName()->macro = NULL; break;
    case D_INCLUDE: include(); break;
    case D_LINE: setLine(); break;
    case D_ERROR: complain(start); break;
    case D_WARNING: warn(); break;
    case D_PRAGMA: pragma(); break;
    default: complainAbout(name->text, "is not a directive");
    }
}

// Moves to the next line of C. Gives 0 at the end of the program.
static int nextLine(void) {
    while (sourceCount) {
        if (!readLine()) {
            closeSource();
        } else if (skipBlanks() == '#') {
            cursor++;
            directive();
        } else if (!skipFrom) {
            return 1;
        }
    }
    cursor = "";
    return 0;
}
