// Writes the code file, and leaves out the instructions that plainly do nothing.
enum { NO_LOCAL = 255 };

Byte inMachineCode, isUnreachable;
static Byte localInA;  // the word of the frame that A is known to equal

Label newLabel(void) { return job.labelCount++; }

void emit(Byte byte) {
    putByte(byte);
    if (byte == ESCAPE) putByte(R_ESCAPE);
}

void emitRecord(Byte record) {
    putByte(ESCAPE);
    putByte(record);
}

void emitRecordWith(Byte record, Word operand) {
    emitRecord(record);
    putWord(operand);
}

void emitRecordWithTwo(Byte record, Label label, Word value) {
    emitRecordWith(record, label);
    putWord(value);
}

void emitSum(Label label, Word value) {
    if (!label) {
        emit(value);
        emit(value >> 8);
    } else if (value) {
        emitRecordWithTwo(R_OFFSET, label, value);
    } else {
        emitRecordWith(R_ADDRESS, label);
    }
}

void resumeBytecode(void) {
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

void placeLabel(Label label) {
    resumeBytecode();
    emitRecordWith(R_LABEL, label);
}

void emitJump(Label label) {
    if (!isUnreachable) emitOpSum(OP_JUMP, label, 0);
    isUnreachable = 1;
}

void emitReturn(void) {
    if (!isUnreachable) emitOp(OP_RETURN);
    isUnreachable = 1;
}

void emitCases(Case *first) {
    while (first) {
        Case *end = first;
        Byte count = 0;
        for (; end && count < 255; end = end->next) count++;
        emitOpByte(OP_SWITCH, count);
        for (; first != end; first = first->next) {
            emitSum(0, first->value);
            emitSum(first->label, 0);
        }
    }
}

// Statements with no C between them share the registers.
void startText(int inFunction, const char *path, Word line) {
    if (inFunction && !inMachineCode) {
        emitOp(OP_MACHINE_CODE);
        inMachineCode = 1;
    }
    job.hasText = 1;
    emitRecordWith(R_TEXT, line);
    putText(path);
}

void emitText(const char *text, int isLast) {
    while (*text) putByte(*text++);
    if (isLast) putByte(0);
}

void startCode(void) {
    job.labelCount = job.nameCount;
    job.hasText = 0;
    fileCreate(&output, job.codePath);
}

void finishCode(void) {
    emitRecord(R_END);
    closeOutput();
}
