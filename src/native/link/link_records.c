// Splits the text of objects into records. docs/objects.md gives their format.
enum { NOT_A_DIGIT = 0x80 };

static unsigned char *record, *recordEnd;  // it lies in the input's buffer
static unsigned char *field;               // the next to be read
static unsigned char digitValues[256];

static void startRecords(void) {
    memset(digitValues, NOT_A_DIGIT, sizeof digitValues);
    for (int value = 0; value < 16; value++)
        digitValues["0123456789abcdef"[value]] = digitValues["0123456789ABCDEF"[value]] = value;
}

// Moves the start of a record to just before the next block, and reads that. A comment may be cut.
static int continueRecord(void) {
    unsigned length = limit - record;
    if (length > LONGEST_RECORD) length = LONGEST_RECORD;
    record = memmove(inputBlock - length, record, length);
    return fillInput();
}

// Gives 0 at the end of the file.
static int readRecord(void) {
    unsigned char *end;
    for (record = cursor;;) {
        *limit = '\n';
        for (end = cursor; *end != '\n';) end++;
        if (end != limit) {
            cursor = end + 1;
            break;
        }
        if (continueRecord()) continue;
        if (record == (end = limit)) return 0;
        break;
    }
    // Line ends, Ctrl-Z and byte order marks are left out.
    while (end != record && end[-1] <= ' ') end--;
    while (end != record && (unsigned char)(*record - ' ') >= 0x7F - ' ') record++;
    *(recordEnd = end) = 0;
    field = record + 1;
    if (end - record > LONGEST_RECORD - 8 && *record != ';') failDamaged();
    return 1;
}

static int hasField(void) {
    while (*field == ' ') field++;
    return *field;
}

static unsigned hexField(void) {
    unsigned value = 0;
    if (!hasField()) failDamaged();
    unsigned char *at = field;
    for (unsigned char digit; (digit = digitValues[*at]) != NOT_A_DIGIT; at++) value = value << 4 | digit;
    if (*(field = at) > ' ') failDamaged();
    return value;
}

// Each byte of a `:` record is a blank and two digits.
static unsigned bytesInRecord(void) { return (unsigned char)(recordEnd - field) / 3; }

static void readRecordBytes(unsigned char *to, unsigned char count) {
    const unsigned char *at = field;
    unsigned char faults = 0;
    for (; count; count--) {
        faults |= *at++ == ' ' ? 0 : NOT_A_DIGIT;
        unsigned char high = digitValues[*at++], low = digitValues[*at++];
        faults |= high | low;
        *to++ = high << 4 | low;
    }
    if (faults & NOT_A_DIGIT) failDamaged();
}

static char *nameField(void) {
    if (!hasField()) failDamaged();
    char *name = (char *)field;
    unsigned char *end = field;
    while (*end > ' ') end++;
    if (*end) *end++ = 0;
    field = end;
    return name;
}

// If so, the fields that follow can be read.
static int recordStartsWith(const char *text) {
    unsigned length = strlen(text);
    if (recordEnd - record < (int)length || memcmp(record, text, length)) return 0;
    field = record + length;
    return 1;
}

static char isBigEndian;  // the words that fixups complete

static void takeByteOrder(void) {
    if (recordStartsWith(".big")) isBigEndian = 1;
    if (recordStartsWith(".little")) isBigEndian = 0;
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
