// Writes the token file.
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
    char *piece = draft;  // which is free between tokens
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
        } else {
            Word number = numberOf(scannedName);
            if (number < KEYWORD) putByte(T_NAME + (number >> 8));
            else if (number == KEYWORD + T_ASM) job.hasAsm = 1;
            putByte(number);
        }
    }
}
