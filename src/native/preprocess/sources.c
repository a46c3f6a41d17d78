// Source files, read as lines with their continuations and without their comments.
enum { MAX_SOURCES = 16, READ_BYTES = 128, MAX_LINE = 1024, END_OF_FILE = 26 };

// Marks in the text of macros. They cannot come from a source file.
enum {
    GAP = 1,        // keeps two tokens apart, but is no white space to #
    PAINTED,        // the name that follows is never expanded
    PARAMETER,      // then '0' plus the parameter's number: the expanded argument
    RAW_PARAMETER,  // the same for an operand of ##
    QUOTED_PARAMETER
};

typedef struct Source {
    char *next, *end;
    Word lines;
    Word position;    // of `end` in the file
    Byte conditions;  // how many were open at its start
    Byte isHeader;    // whether it is one of the library's
    struct Name *name;  // its path, once that is needed as one
    struct Source *outer;
    char path[MAX_PATH], bytes[READ_BYTES + 1];
    File file;
} Source;

static Source *source;  // the innermost
static Byte sourceCount;
static Byte conditions;    // how many #if are open
static Byte sourceIsNew;   // whether the token file has yet to name it
static Word lineNumber, linePosition;
static char line[MAX_LINE + READ_BYTES + 2];
static char *cursor;  // where scanning goes on: in the line, or in a macro's expansion

static void complainAbout(const char *subject, const char *cause) {
    report(source ? source->path : NULL, lineNumber, subject, cause);
}

static void complain(const char *cause) { complainAbout(NULL, cause); }

static void stopAbout(const char *subject, const char *cause) {
    complainAbout(subject, cause);
    giveUp();
}

static void stop(const char *cause) { stopAbout(NULL, cause); }

static int openSource(const char *path) {
    char *passing = passingStart;
    Source *inner = allocatePassing(sizeof(Source));
    if (sourceCount == MAX_SOURCES) stop("#include is nested too deeply");
    if (!fileOpen(&inner->file, path)) {
        passingStart = passing;
        return 0;
    }
    sourceCount++;
    strcpy(inner->path, path);
    inner->conditions = conditions;
    inner->next = inner->end = inner->bytes;
    inner->outer = source;
    source = inner;
    sourceIsNew = 1;
    return 1;
}

// The last one stays, so that errors at the end of the program have a place.
static void closeSource(void) {
    if (conditions != source->conditions) stop("#if has no #endif");
    fileClose(&source->file);
    sourceCount--;
    if (!source->outer) return;
    passingStart = (char *)(source = source->outer);
    lineNumber = source->lines;
    sourceIsNew = 1;
}

static void seekSource(Word position) {
    fileSeek(&source->file, source->position = position);
    source->next = source->end;
}

// The next byte, which stays unread. A zero after the buffer's last byte ends the quick loops below.
static char peekByte(void) {
    Source *in = source;
    if (in->next == in->end) {
        int count = fileRead(&in->file, in->next = in->bytes, READ_BYTES);
        if (!count) in->bytes[count++] = END_OF_FILE;
        *(in->end = in->bytes + count) = 0;
        in->position += count;
    }
    return *in->next;
}

static int takeByte(char wanted) {
    if (peekByte() != wanted) return 0;
    source->next++;
    return 1;
}

// CR LF and a lone CR are read as LF. The end of the file is never passed.
static char readByte(void) {
    char c = peekByte();
    if (c == END_OF_FILE) return c;
    source->next++;
    if (c == '\r') takeByte('\n');
    else if (c != '\n') return c;
    if (!(++source->lines & 63) && !source->isHeader) showProgress();
    return '\n';
}

// After a backslash.
static int takeLineEnd(void) {
    char c = peekByte();
    return (c == '\n' || c == '\r') && readByte();
}

// Reads on to the next byte that is `wanted`, a control character or the first of a new buffer, and gives it.
static char skipTo(char wanted) {
    char *from = source->next;
    while (*from >= ' ' && *from != wanted) from++;
    source->next = from;
    return readByte();
}

static void skipBlockComment(void) {
    char c;
    do {
        if ((c = skipTo('*')) == END_OF_FILE) stop("the comment has no end");
    } while (c != '*' || !takeByte('/'));
}

static void skipLineComment(void) {
    char c;
    while ((c = skipTo('\\')) != '\n' && c != END_OF_FILE)
        if (c == '\\') takeLineEnd();
}

// Copies what needs no closer look, and gives the new end of the line.
static char *copyPlainBytes(char *to) {
    char *from = source->next, c;
    while ((c = *from) > '/' ? c != '\\' : c > '\'' ? c != '/' : c == ' ' || c == '#') {
        *to++ = c;
        from++;
    }
    source->next = from;
    return to;
}

// Gives 0 at the end of the file.
static int readLine(void) {
    char *to = line, *escaped = NULL, c, quote = 0;
    if (peekByte() == END_OF_FILE) return 0;
    lineNumber = source->lines + 1;
    linePosition = source->position - (source->end - source->next);
    for (;;) {
        if ((to = copyPlainBytes(to)) > line + MAX_LINE) stop("the line is too long");
        if ((c = readByte()) == '\n' || c == END_OF_FILE) break;
        if (c == '\\') {
            if (takeLineEnd()) continue;
            if (to != escaped) escaped = to + 1;
        } else if (quote) {
            if (c == quote && to != escaped) quote = 0;
            if (c <= QUOTED_PARAMETER) stop("unexpected character");
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c < ' ') {
            c = ' ';
        } else if (c == '/' && takeByte('*')) {
            skipBlockComment();
            c = ' ';
        } else if (c == '/' && takeByte('/')) {
            skipLineComment();
            break;
        }
        *to++ = c;
    }
    *to = 0;
    cursor = line;
    if (lineNumber == 1 && !memcmp(line, "\357\273\277", 3)) cursor += 3;  // a byte order mark
    return 1;
}

static char skipBlanks(void) {
    char *at = cursor;
    while (*at == ' ' || *at == GAP) at++;
    return *(cursor = at);
}

static int follows(char c) {
    if (*cursor != c) return 0;
    cursor++;
    return 1;
}
