// Splits the text of objects into records. docs/objects.md gives their format.
enum { LONGEST_RECORD = 200 };

static char record[LONGEST_RECORD + 1], *recordEnd;
static char *field;  // the next to be read

// Gives 0 at the end of the file. Comments may be longer than `record`, and are cut.
static int readRecord(void) {
    char *to = record;
    for (;;) {
        if (cursor == limit && !fillInput()) {
            if (to == record) return 0;
            break;
        }
        unsigned char character = *cursor++;
        if (character == '\n') break;
        // Line ends, Ctrl-Z and byte order marks are left out.
        if ((unsigned char)(character - ' ') < 0x7F - ' ' && to != record + LONGEST_RECORD) *to++ = character;
    }
    *(recordEnd = to) = 0;
    field = record + 1;
    if (to == record + LONGEST_RECORD && *record != ';') failDamaged();
    return 1;
}

static int hasField(void) {
    while (*field == ' ') field++;
    return *field;
}

static unsigned hexField(void) {
    unsigned value = 0;
    if (!hasField()) failDamaged();
    char *at = field;
    for (unsigned char digit; (digit = *at) > ' '; at++) {
        if ((digit -= '0') > 9 && (digit = (digit | 0x20) - ('a' - '0' - 10), digit < 10 || digit > 15)) failDamaged();
        value = value << 4 | digit;
    }
    field = at;
    return value;
}

static char *nameField(void) {
    if (!hasField()) failDamaged();
    char *name = field;
    while (*field > ' ') field++;
    if (*field) *field++ = 0;
    return name;
}

// If so, the fields that follow can be read.
static int recordStartsWith(const char *text) {
    unsigned length = strlen(text);
    if (recordEnd - record < (int)length || memcmp(record, text, length)) return 0;
    field = record + length;
    return 1;
}

// What a record that completes an address adds to.
enum { NO_FIXUP, WORD_FIXUP, HIGH_FIXUP, LOW_FIXUP };

static const char *fixupImport;  // NULL where the proc's own address is added

static int readFixupKind(void) {
    int kind = NO_FIXUP;
    fixupImport = NULL;
    switch (*record) {
    case '?':
    case '!': fixupImport = nameField();  // and on
    case '+':
    case '#': kind = WORD_FIXUP; break;
    case '/': fixupImport = nameField();  // and on
    case '^': kind = HIGH_FIXUP; break;
    case '\\': fixupImport = nameField();  // and on
    case 'v':
    case '<': kind = LOW_FIXUP;
    }
    return kind;
}
