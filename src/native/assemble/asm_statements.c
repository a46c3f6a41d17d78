// A statement of assembly text: a label, and an instruction or a directive.
static Definition *linkLines;  // the latest first
static Byte isLittleEndian;

// Definitions are made again in each pass.
static Definition *addDefinition(Definition **list, const char *name, const char *letters, const char *text) {
    Definition *definition = allocatePassing(sizeof(Definition) + 3 + strlen(name) + strlen(letters) + strlen(text));
    definition->name = strcpy((char *)(definition + 1), name);
    definition->operands = strcpy(definition->name + strlen(name) + 1, letters);
    definition->text = strcpy(definition->operands + strlen(letters) + 1, text);
    definition->next = *list;
    return *list = definition;
}

static void writeLinkLines(void) {
    if (usesDispatchTable) objectDirective(".requires __elfc_table");
    while (linkLines) {
        Definition **last = &linkLines;
        while ((*last)->next) last = &(*last)->next;
        objectDirective((*last)->text);
        *last = NULL;
    }
}

// Ends the text in place.
static char *readQuoted(void) {
    char *start, *end;
    if (!accept('"') || !(end = strchr(start = cursor, '"'))) {
        fail("expected a string");
        return cursor;
    }
    *end = 0;
    cursor = end + 1;
    accept(',');
    return start;
}

static void defineOp(void) {
    char *name = readQuoted(), *letters = readQuoted();
    addDefinition(&definedOps, name, letters, readQuoted());
}

// The object starts on a page, so that this holds for its addresses too.
static void align(void) {
    int place = readWord() ? findWord("word dword qword para 32 64 128 page ") : 0;
    if (!place) fail("bad operand");
    wantsPage = countsBytes = 1;
    outputFill(0, -sizes[IN_CODE] & ((1 << place) - 1));
}

static void linkLine(void) {
    char *text;
    skipBlanks();
    text = cursor;
    if (!accept('.') || !readWord() || !findWord("library requires align ")) fail("the line cannot go to the linker");
    else if (wordIs("align")) wantsPage = 1;
    else addDefinition(&linkLines, "", "", text);
    cursor = "";
}

static void dotDirective(void) {
    enum { OP = 1, LINK, ALIGN, CPU_1805, ENDIAN };
    readWord();
    switch (findWord("op link align 1805 endian list sym arch rcs intel binary relax norelax ")) {
    case 0: fail("the directive is not supported"); break;
    case OP: defineOp(); break;
    case LINK: linkLine(); break;
    case ALIGN: align(); break;
    case CPU_1805: allows1805 = 1; break;
    case ENDIAN:
        if (!accept('=') || !readWord() || !findWord("big little default ")) fail("bad operand");
        isLittleEndian = wordIs("little");
        break;
    default: cursor = "";
    }
}

static void dataItem(int size) {
    char quote = skipBlanks(), *end = quote == '\'' || quote == '"' || quote == '{' ? strchr(cursor + 1, quote) : NULL;
    int form = size == 1 ? LOW_BYTE : isLittleEndian ? WORD_LITTLE : WORD_BIG;
    Value value;
    if (end && (quote == '{' || (end != cursor + 2 && cursor[2] != quote))) {
        while (++cursor != end) outputByte(*cursor);
        cursor++;
        return;
    }
    readValue(&value, 1);
    if (size == 4 && form == WORD_BIG) outputNumber(form, value.number.high);
    outputValue(form, &value);
    if (size == 4 && form == WORD_LITTLE) outputNumber(form, value.number.high);
}

static void defineLabel(void) {
    Symbol *symbol = symbolNamed(word);
    char *rest = ++cursor;
    Value value;
    if (symbol->definedIn == pass) {
        fail("the label is defined twice");
        return;
    }
    symbol->definedIn = pass;
    readWord();
    if (!wordIs("equ")) {
        cursor = rest;
        setLabel(symbol->label, IN_CODE, lineStart);
        return;
    }
    readValue(&value, 1);
    if (symbol->label != &symbol->own || symbol->own.state & IS_PUBLIC) fail("an equate cannot be shared");
    if (!symbol->isEquate || memcmp(&value, &symbol->value, sizeof value)) hasChanged = 1;
    symbol->isEquate = 1;
    memcpy(&symbol->value, &value, sizeof value);
}

static void pseudoInstruction(void) {
    enum { DB = 1, DW, DD, DS, PUBLIC, EXTRN };
    int place = findWord("db dw dd ds public extrn df org end proc endp ver ever eever ");
    if (!place || place > EXTRN) {
        fail(place ? "the directive is not supported" : "unknown instruction");
    } else if (place == DS) {
        Word count = readNumber();
        outputFill(accept(',') ? readNumber() : 0, lineError ? 0 : count);
    } else {
        do {
            if (place <= DD) dataItem(1 << (place - DB));
            else if (!readWord()) fail("expected a name");
            else if (place == PUBLIC) symbolNamed(word)->label->state |= IS_PUBLIC;
        } while (accept(','));
    }
}

static void statement(void) {
    lineStart = sizes[IN_CODE];
    if (accept('.')) {
        dotDirective();
    } else {
        if (readWord() && *cursor == ':') {
            defineLabel();
            readWord();
        }
        if (*word && !instruction()) pseudoInstruction();
    }
    if (skipBlanks()) fail("unexpected text");
}
