// Writes the code file, and leaves out the instructions that plainly do nothing.
enum { NO_LOCAL = 255 };

static Byte inMachineCode;  // after assembly text, until the next instruction or label
static Byte isUnreachable;  // after a jump or a return, until the next label
static Byte localInA;       // the word of the frame that A is known to equal

static Label newLabel(void) { return job.labelCount++; }

static void emit(Byte byte) {
    putByte(byte);
    if (byte == ESCAPE) putByte(R_ESCAPE);
}

static void emitRecord(Byte record) {
    putByte(ESCAPE);
    putByte(record);
}

static void emitRecordWith(Byte record, Word operand) {
    emitRecord(record);
    putWord(operand);
}

static void emitRecordWithTwo(Byte record, Label label, Word value) {
    emitRecordWith(record, label);
    putWord(value);
}

// The word label + value, where the label may be 0.
static void emitSum(Label label, Word value) {
    if (!label) {
        emit(value);
        emit(value >> 8);
    } else if (value) {
        emitRecordWithTwo(R_OFFSET, label, value);
    } else {
        emitRecordWith(R_ADDRESS, label);
    }
}

static void resumeBytecode(void) {
    if (inMachineCode) emitRecord(R_RESUME);
    inMachineCode = isUnreachable = 0;
    localInA = NO_LOCAL;
}

static void emitOp(Word op) {
    resumeBytecode();
    if (op > 255) emit(OP_RARE);
    emit(op);
}

static void emitOpByte(Word op, Byte byte) {
    emitOp(op);
    emit(byte);
}

static void emitOpSum(Word op, Label label, Word value) {
    emitOp(op);
    emitSum(label, value);
}

// For an instruction with a byte form and a word form.
static void emitShorter(Byte byteOp, Byte wordOp, Label label, Word value) {
    if (label || value > 255) emitOpSum(wordOp, label, value);
    else emitOpByte(byteOp, value);
}

static void placeLabel(Label label) {
    resumeBytecode();
    emitRecordWith(R_LABEL, label);
}

static void emitJump(Label label) {
    if (!isUnreachable) emitOpSum(OP_JUMP, label, 0);
    isUnreachable = 1;
}

static void emitReturn(void) {
    if (!isUnreachable) emitOp(OP_RETURN);
    isUnreachable = 1;
}

// Gives the bytes of a run of T_STRING, which are written unless they are only to be counted.
static Byte sawPercent;
static Word emitStrings(int onlyCounts) {
    Word length = 0;
    sawPercent = 0;
    for (;; advance()) {
        if (token == T_FUNCTION) number = strlen(strcpy(piece, currentFunction ? spell(currentFunction->name) : ""));
        else if (token != T_STRING) return length;
        length = addSizes(length, number);
        for (char *from = piece; number && !onlyCounts; number--) {
            if (*from == '%') sawPercent = 1;
            emit(*from++);
        }
    }
}

static int startsString(void) { return token == T_STRING || token == T_FUNCTION; }

// Assembly text follows. Statements with no C between them share the registers.
static void startText(void) {
    if (currentFunction && !inMachineCode) {
        emitOp(OP_MACHINE_CODE);
        inMachineCode = 1;
    }
    job.hasText = 1;
    emitRecordWith(R_TEXT, lineNumber);
    putText(fileName);
}
