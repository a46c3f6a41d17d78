// Reads the token file, and reports errors at its places. `token` is the one token of look-ahead.
static Byte token;
static Word number;  // the value of a number, the number of a name, the length of a piece, or the operator of T_UPDATE
static char piece[MAX_PIECE + 1];  // of T_STRING or T_PRAGMA
static char fileName[MAX_PATH];
static Word lineNumber, previousLine;  // of this token and the one before
static Byte braceDepth;                // before this token
static Byte nesting;
static Byte inLibrary;
static jmp_buf recovery;

// Good until the next call. Names stay on the disk, since only messages and __FUNCTION__ need them.
static const char *spell(Word name) {
    static char text[MAX_NAME + 1];
    static Word spelt;
    Word resume = inputRead - (inputEnd - inputNext);
    if (name == spelt) return text;
    seekInput(job.namesAt);
    do {
        spelt = getWord();
        getText(text);
    } while (spelt != name);
    seekInput(resume);
    return text;
}

// A second error in a line is most often a result of the first.
static void complainAt(Word line, const char *subject, const char *cause) {
    static Word reportedLine;
    if (!job.errorCount || line != reportedLine) report(fileName, line, subject, cause);
    reportedLine = line;
}

static void complainAbout(Word name, const char *cause) { complainAt(lineNumber, spell(name), cause); }

static void stop(const char *cause) {
    report(fileName, lineNumber, NULL, cause);
    giveUp();
}

// These give up the statement or declaration, and go on in recovery.c.
static void failAt(Word line, const char *subject, const char *cause) {
    complainAt(line, subject, cause);
    longjmp(recovery, 1);
}

static void fail(const char *cause) { failAt(lineNumber, NULL, cause); }
static void failAbout(Word name, const char *cause) { failAt(lineNumber, spell(name), cause); }
static void refuse(const char *feature) { failAt(lineNumber, feature, "is not supported"); }
static void failToFind(const char *spelling) { failAt(previousLine, spelling, "is missing"); }

// Bounds the parser's recursion. The caller decrements `nesting` when it is done.
static void nest(void) {
    if (++nesting > MAX_NESTING) stop("nested too deeply");
}

static Byte getPiece(char *to) {
    Byte length = getByte();
    for (Byte left = length; left; left--) *to++ = getByte();
    *to = 0;
    return length;
}

// Passes the marks of lines and files, and gives the first byte of the next token.
static Byte startToken(void) {
    for (;;) {
        Byte first = getByte();
        if (first > T_FILE || first < T_NEXT_LINE) return first;
        if (first == T_FILE) getPiece(fileName);
        else if (first == T_LINE) lineNumber = getWord();
        else lineNumber++;
        if (!(lineNumber & 63)) showProgress();
    }
}

// Whether the next token, on this line, is a colon.
static int colonFollows(void) {
    if (inputNext == inputEnd) fillInput();
    return *inputNext == ':';
}

static void advance(void) {
    Byte first;
    if (token == '{') braceDepth++;
    else if (token == '}' && braceDepth) braceDepth--;
    previousLine = lineNumber;
    token = first = startToken();
    if (first >= T_NAME) {
        token = T_NAME;
        number = (first - T_NAME) << 8 | getByte();
    } else if (first <= T_PRAGMA && first >= T_UPDATE) {
        number = first >= T_STRING ? getPiece(piece) : first == T_UPDATE ? getByte() : getWord();
    }
}

static int accept(Byte wanted) {
    if (token != wanted) return 0;
    advance();
    return 1;
}

// Takes a token of one character.
static void expect(Byte wanted) {
    static char spelling[2];
    if (accept(wanted)) return;
    *spelling = wanted;
    failToFind(spelling);
}

static Word takeName(void) {
    Word name = number;
    if (!accept(T_NAME)) fail("expected a name");
    return name;
}
