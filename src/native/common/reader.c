// The temporary file that a phase is reading.
static File input;
static Byte inputBytes[256], *inputNext, *inputEnd;
static Word inputRead;  // the position of inputEnd

static void stop(const char *cause);

static void seekInput(Word position) {
    fileSeek(&input, inputRead = position);
    inputNext = inputEnd;
}

static void openInput(const char *path) {
    if (!fileOpen(&input, path)) stop("a temporary file has gone");
    inputNext = inputEnd = inputBytes;
    inputRead = 0;
}

static void fillInput(void) {
    int count = fileRead(&input, inputNext = inputBytes, sizeof inputBytes);
    if (!count) stop("a temporary file is cut short");
    inputEnd = inputBytes + count;
    inputRead += count;
}

static Byte getByte(void) {
    if (inputNext == inputEnd) fillInput();
    return *inputNext++;
}

static Word getWord(void) {
    Byte low = getByte();
    return low | (unsigned)getByte() << 8;
}

// Up to and with a zero.
static void getText(char *to) {
    while ((*to++ = getByte()) != 0) continue;
}
