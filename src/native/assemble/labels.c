// Labels and their names, and the bytes that go to the object.
enum { UNKNOWN, IN_CODE, IN_STRINGS, IN_ZEROED, ABSOLUTE, IMPORTED };  // where a label is
enum { SECTION_BITS = 7, IS_USED = 8, IS_PUBLIC = 16 };
enum { BUCKETS = 32, MAX_OBJECT_KILOBYTES = 52 };

typedef struct {
    Byte state;   // its section and flags
    Word offset;  // in its section; for an import, its number
} Label;

enum { WHOLE, HIGH_PART, LOW_PART };

// A number, or an address plus a number, of which one byte may be meant.
typedef struct {
    Label *base;
    Wide number;
    Byte part;
} Value;

// A name of assembly text.
typedef struct Symbol {
    struct Symbol *next;
    Label *label;  // its own, or that of a C name
    Label own;
    Value value;  // of an equate
    Byte isEquate;
    Byte definedIn;  // the pass
    char name[2];    // as long as it needs to be
} Symbol;

static Label *labels;  // those of the code file
static char **names;   // of those that are C names, with the prefix C
static Symbol *symbols[BUCKETS];
static Byte pass, hasChanged;
static Byte section, writtenSection;
static Word sizes[IN_ZEROED + 1];  // so far in this pass
static Word codeSize;

static void stop(const char *cause) { fatal(job.source, cause); }

static Byte sectionOf(Label *label) { return label->state & SECTION_BITS; }

static void allocateLabels(void) {
    if (job.labelCount > 0x3FFF) stop("is too large; split it into several files");
    labels = allocateLasting(job.labelCount * sizeof(Label));
}

static int isShared(Label *label) { return label->state & (sectionOf(label) == UNKNOWN ? IS_USED : IS_PUBLIC); }

// All of them, or else those of the exports and imports.
static void loadNames(int loadsAll) {
    char name[MAX_NAME + 2];
    Word number;
    names = allocateLasting(job.nameCount * sizeof *names);
    openInput(job.tokenPath);
    seekInput(job.namesAt);
    *name = 'C';
    while ((number = getWord()) != NO_NAME) {
        getText(name + 1);
        if (loadsAll || isShared(labels + number)) names[number] = strcpy(allocateLasting(strlen(name) + 1), name);
    }
    fileClose(&input);
}

static Label *labelOfCName(const char *name) {
    for (Word number = 1; number < job.nameCount; number++)
        if (!strcmp(names[number] + 1, name)) return labels + number;
    return NULL;
}

static Symbol *symbolNamed(const char *name) {
    Word length = strlen(name);
    Symbol **bucket = symbols + ((name[length / 2] + length) & (BUCKETS - 1)), *symbol;
    for (symbol = *bucket; symbol; symbol = symbol->next)
        if (!strcmp(symbol->name, name)) return symbol;
    symbol = allocateLasting(sizeof(Symbol) - 1 + length);
    strcpy(symbol->name, name);
    if (*name != 'C' || !(symbol->label = labelOfCName(name + 1))) symbol->label = &symbol->own;
    symbol->next = *bucket;
    return *bucket = symbol;
}

static void setLabel(Label *label, Byte where, Word offset) {
    if (sectionOf(label) != where || label->offset != offset) hasChanged = 1;
    label->state = (label->state & ~SECTION_BITS) | where;
    label->offset = offset;
}

static void startPass(Byte written) {
    pass++;
    hasChanged = 0;
    section = IN_CODE;
    writtenSection = written;
    memset(sizes, 0, sizeof sizes);
}

static void grow(Byte where, Word count) {
    if (count > MAX_OBJECT_KILOBYTES * 1024u - sizes[IN_CODE] - sizes[IN_STRINGS] - sizes[IN_ZEROED])
        stop("does not fit in memory");
    sizes[where] += count;
}

static void outputBytes(const Byte *bytes, Word count) {
    grow(section, count);
    if (section == writtenSection) objectBytes(bytes, count);
}

static void outputByte(Byte byte) { outputBytes(&byte, 1); }

static void outputFill(Byte byte, Word count) {
    for (; count; count--) outputByte(byte);
}

static void outputNumber(int form, Word number) {
    if (form == WORD_BIG || form == HIGH_BYTE) outputByte(number >> 8);
    if (form != HIGH_BYTE) outputByte(number);
    if (form == WORD_LITTLE) outputByte(number >> 8);
}

// The strings follow the code.
static Word placeOf(Label *label) { return sectionOf(label) == IN_STRINGS ? codeSize + label->offset : label->offset; }
static int objectSection(Label *label) { return sectionOf(label) == IN_ZEROED ? OWN_ZEROED : OWN_CODE; }

static void outputReference(int form, Label *label, Word addend) {
    label->state |= IS_USED;
    if (sectionOf(label) == ABSOLUTE) {
        outputNumber(form, label->offset + addend);
        return;
    }
    grow(section, form <= WORD_LITTLE ? 2 : 1);
    if (section != writtenSection) return;
    if (sectionOf(label) == IMPORTED) objectReference(form, FIRST_IMPORT + label->offset, addend);
    else objectReference(form, objectSection(label), (Word)(placeOf(label) + addend));
}

static void declareName(const char *name, Label *label) {
    static Word importCount;
    if (!isShared(label)) return;
    if (sectionOf(label) != UNKNOWN) {
        objectExport(name, objectSection(label), placeOf(label));
    } else {
        objectImport(name);
        setLabel(label, IMPORTED, importCount++);
    }
}

// The exports and imports. The proc's own name exports the entry.
static void declareNames(Label *entry) {
    for (Word number = 1; number < job.nameCount; number++)
        if (labels + number != entry) declareName(names[number], labels + number);
    for (Symbol **bucket = symbols; bucket != symbols + BUCKETS; bucket++)
        for (Symbol *symbol = *bucket; symbol; symbol = symbol->next)
            if (!symbol->isEquate) declareName(symbol->name, &symbol->own);
}
