// The one temporary file that a phase writes.
static File output;
static Byte outputBytes[256], *outputEnd = outputBytes;
static Word outputBlocks;

static void putByte(Byte byte) {
    *outputEnd++ = byte;
    if (outputEnd != outputBytes + sizeof outputBytes) return;
    fileWrite(&output, outputEnd = outputBytes, sizeof outputBytes);
    outputBlocks++;
}

static void putWord(Word word) {
    putByte(word);
    putByte(word >> 8);
}

// With its final zero.
static void putText(const char *text) {
    do putByte(*text);
    while (*text++);
}

static void closeOutput(void) {
    if (outputEnd != outputBytes) fileWrite(&output, outputBytes, outputEnd - outputBytes);
    fileClose(&output);
}
