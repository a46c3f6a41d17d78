// Writes the token file.

// A declaration from `#declare NAME text` in a library header. The parser gets it only if NAME is mentioned, since to
// parse them all would take longer than most programs, and much of its symbol table.
typedef struct Declaration {
    struct Declaration *next;
    Name *name;
    Byte isNeeded;
    char text[2];  // as long as it needs to be
} Declaration;

static Declaration *declarations, **declarationsEnd = &declarations;
static Word markedLine;

static Word outputPosition(void) {
    if (outputBlocks > 255) stop("the source is too large; split it into several files");
    return outputBlocks << 8 | (outputEnd - outputBytes);
}

static void putPiece(int token, const char *text, Byte length) {
    putByte(token);
    putByte(length);
    while (length--) putByte(*text++);
}

static void markPlace(void) {
    if (sourceIsNew) putPiece(T_FILE, source->path, strlen(source->path));
    sourceIsNew = 0;
    if (lineNumber == markedLine + 1) {
        putByte(T_NEXT_LINE);
    } else {
        putByte(T_LINE);
        putWord(lineNumber);
    }
    markedLine = lineNumber;
}

static void putString(void) {
    static char piece[MAX_PIECE];
    Byte length = 0;
    while (*cursor && *cursor != '"') {
        if (length == MAX_PIECE) {
            putPiece(T_STRING, piece, length);
            length = 0;
        }
        piece[length++] = readCharacter();
    }
    if (!follows('"')) complain("the closing quote is missing");
    putPiece(T_STRING, piece, length);
}

static void putTokens(void) {
    int token;
    while ((token = scan()) != T_END) {
        if (lineNumber != markedLine || sourceIsNew) markPlace();
        if (token == T_STRING) {
            putString();
        } else if (token != T_NAME) {
            putByte(token);
            if (token == T_UPDATE) putByte(scannedNumber.low);
            else if (token >= T_NUMBER && token <= T_LONG_NUMBER) putWord(scannedNumber.low);
        } else if (scannedName->keyword) {
            putByte(scannedName->keyword);
        } else {
            Word number = numberOf(scannedName);
            putByte(T_NAME + (number >> 8));
            putByte(number);
        }
    }
}

static void keepDeclaration(void) {
    Name *name = readMacroName();
    Declaration *declaration = allocateLasting(sizeof(Declaration) - 1 + strlen(cursor));
    declaration->name = name;
    strcpy(declaration->text, cursor);
    *declarationsEnd = declaration;
    declarationsEnd = &declaration->next;
}

// Gives whether it found one that was not known to be needed.
static int findNeededDeclarations(void) {
    int foundOne = 0;
    for (Declaration *declaration = declarations; declaration; declaration = declaration->next) {
        if (!declaration->name->number || declaration->isNeeded) continue;
        foundOne = declaration->isNeeded = 1;
        for (cursor = declaration->text; *cursor;) {
            if (startsName(*cursor)) numberOf(readName());
            else cursor++;
        }
    }
    return foundOne;
}

static void putNeededDeclarations(void) {
    while (findNeededDeclarations()) continue;
    inLibrary = 1;
    for (Declaration *declaration = declarations; declaration; declaration = declaration->next) {
        cursor = declaration->text;
        if (declaration->isNeeded) putTokens();
    }
}
