// The output file. Its newest bytes wait in a window, and older words are patched on the disk.
// A chain is a list of words that await an address: each holds the file position of the one before, or 0.
enum { HEADER_BYTES = 6, WINDOW_BYTES = 1280, FLUSH_BYTES = 512 };

static char outputName[MAX_PATH];
static int isLibrary, outputIsOpen;
static int muted;  // while not 0, code is parsed but not written
static unsigned char window[WINDOW_BYTES];
static unsigned flushed, waiting;
static unsigned gapBytes, gapCount;

static void discardOutput(void) {
    if (!outputIsOpen) return;
    fileClose(0);
    fileDelete(outputName);
}

static void closeOutput(void) {
    outputIsOpen = 0;
    if (fileClose(0)) return;
    fileDelete(outputName);
    fail("the disk is full");
}

static void writeOutput(void *from, int count) {
    if (fileWrite(from, count) != count) fail("the disk is full");
}

static unsigned position(void) { return flushed + waiting; }
static unsigned here(void) { return flushed + waiting + gapBytes + (ORIGIN - HEADER_BYTES); }

static void needMemory(unsigned size) {
    if (here() > 0xF000u || size > 0xF000u - here()) fail("the program is too large");
}

static void flush(void) {
    needMemory(0);
    if (waiting) writeOutput(window, waiting);
    flushed += waiting;
    waiting = 0;
}

// Called only where no word is half written and no instruction may be taken back.
static void mayFlush(void) {
    if (waiting > FLUSH_BYTES) flush();
}

static void emit(int byte) {
    if (muted) return;
    if (waiting == WINDOW_BYTES) fail("the statement is too long");
    window[waiting++] = byte;
}

static void emitWord(unsigned word) {
    emit(word);
    emit(word >> 8);
}

static void emitOp(int op) { emit(op + op + op); }

static void emitOpByte(int op, int byte) {
    emitOp(op);
    emit(byte);
}

static void emitOpWord(int op, unsigned word) {
    emitOp(op);
    emitWord(word);
}

// For an instruction with a byte form and a word form.
static void emitShortest(int op, unsigned word) {
    if (word < 256) emitOpByte(op, word);
    else emitOpWord(op + 1, word);
}

// These two give the longer chain.
static unsigned emitLink(unsigned chain) {
    if (muted) return chain;
    emitWord(chain);
    return position() - 2;
}

static unsigned emitForward(int op, unsigned chain) {
    emitOp(op);
    return emitLink(chain);
}

// Replaces a word of the output, and gives the old one.
static unsigned patch(unsigned at, unsigned word) {
    unsigned char stored[2], *bytes = stored;
    unsigned old;
    if (at >= flushed) {
        bytes = window + (at - flushed);
    } else {
        fileSeek(0, at);
        if (fileRead(0, bytes, 2) != 2) failAbout(outputName, "cannot be read");
    }
    old = bytes[0] | bytes[1] << 8;
    bytes[0] = word;
    bytes[1] = word >> 8;
    if (at < flushed) {
        fileSeek(0, at);
        writeOutput(bytes, 2);
        fileSeek(0, flushed);
    }
    return old;
}

static void resolveTo(unsigned chain, unsigned address) {
    while (chain) chain = patch(chain, address);
}

static void resolve(unsigned chain) { resolveTo(chain, here()); }
static void setFixed(unsigned address, unsigned word) { patch(address - (ORIGIN - HEADER_BYTES), word); }

// A long run is left out of the file, and the program's start-up code opens the gap.
static void emitZeros(unsigned count) {
    needMemory(count);
    if (count > 24 && gapCount < MAX_GAPS && !isLibrary) {
        setFixed(AT_GAPS + gapCount * 4, here());
        setFixed(AT_GAPS + 2 + gapCount++ * 4, count);
        gapBytes += count;
        return;
    }
    for (; count; count--) {
        mayFlush();
        emit(0);
    }
}

// Writes the address of a function, variable or label, which need not be known yet.
static void emitAddress(Symbol *symbol) {
    if (symbol->kind == S_DEFINED) emitWord(symbol->value);
    else symbol->value = emitLink(symbol->value);
}

static void define(Symbol *symbol, unsigned address) {
    if (symbol->kind != S_UNDEFINED) failAbout(symbol->name, "is defined twice");
    resolveTo(symbol->value, address);
    symbol->kind = S_DEFINED;
    symbol->value = address;
}
