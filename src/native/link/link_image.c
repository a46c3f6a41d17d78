// Writes the program. It may be larger than the free memory, so it is put together in a window, a part at a time.
enum { LARGEST_WINDOW = 30000 };

static File program;
static unsigned written;  // the address that the file has reached

// It holds any unit of the library, since none is longer than its stored contents.
static unsigned windowSize(void) {
    needMemory(libraryHeader[H_LONGEST_CONTENTS] + 2);
    return memoryLeft() > LARGEST_WINDOW ? LARGEST_WINDOW : memoryLeft() - 2;
}

// The size covers the variables and small stacks, so that the kernel refuses a program that cannot fit.
static void writeHeader(void) {
    enum { SHORT_BRANCH = 0x30 };
    unsigned char header[HEADER_BYTES + VERSION_BYTES];
    unsigned size = units[ZEROED_END_UNIT].address + LEAST_STACKS - ORIGIN, start = units[ENTRY_UNIT].address;
    memset(header, 0, sizeof header);
    header[0] = ORIGIN >> 8;
    header[2] = size >> 8;
    header[3] = size;
    header[4] = start >> 8;
    header[5] = header[HEADER_BYTES + 1] = start;
    header[HEADER_BYTES] = SHORT_BRANCH;
    fileWrite(&program, header, sizeof header);
    written = ORIGIN + VERSION_BYTES;
}

// Units are read in the order of the file, which saves seeks. A window ends before the first that does not fit.
static void writeLibrary(void) {
    unsigned char *window = (unsigned char *)memoryLow, *contents = borrow(libraryHeader[H_LONGEST_CONTENTS]);
    const Unit *unitsEnd = units + libraryHeader[H_UNIT_COUNT];
    while (written != libraryEnd) {
        unsigned size = windowSize();
        if (size > libraryEnd - written) size = libraryEnd - written;
        memset(window, 0, size);
        for (const Unit *unit = units + ENTRY_UNIT; unit != unitsEnd; unit++) {
            if (!unit->address || !unit->size) continue;
            unsigned offset = unit->address - written;
            if (offset >= size) continue;
            if (unit->size <= size - offset) loadUnit(unit, contentsOf(unit, contents), window + offset);
            else size = offset;
        }
        if (!size) failDamaged();
        fileWrite(&program, window, size);
        written += size;
    }
}

// The part of a proc that is being put together: `partSize` bytes from `partStart`, and one more on each side, so that
// a word which lies across an end is whole.
static unsigned char *part;
static unsigned partStart, partSize;

static unsigned char *inPart(unsigned offset, unsigned size) {
    offset = offset - partStart + 1 & 0xFFFFu;
    return offset <= partSize + 2 - size ? part + offset : NULL;
}

static void loadBytes(void) {
    unsigned offset = hexField(), count = bytesInRecord();
    if (offset >= partStart && offset + count <= partStart + partSize) {
        readRecordBytes(inPart(offset, 1), count);
    } else if (offset + count >= partStart && offset <= partStart + partSize) {
        for (; count; count--, offset++, field += 3) {
            if (inPart(offset, 1)) readRecordBytes(inPart(offset, 1), 1);
        }
    }
}

static void applyFixup(const Proc *proc, int kind) {
    unsigned value = fixupImport ? symbolNamed(fixupImport)->value : proc->address;
    unsigned offset = hexField(), size = kind == WORD_FIXUP ? 2 : 1;
    unsigned char *bytes = inPart(offset, size);
    if (offset >= proc->size || offset + size > proc->size) failDamaged();
    if (!bytes) return;
    if (kind == LOW_FIXUP) {
        *bytes += value;
    } else if (kind == HIGH_FIXUP) {
        *bytes += value + (hasField() ? hexField() : 0) >> 8;
    } else {
        unsigned char *low = bytes + isBigEndian, *high = bytes + !isBigEndian;
        value += *low;
        *low = value;
        *high += value >> 8;
    }
}

static void readProc(const Proc *proc, int takesBytes, int takesFixups) {
    seekInput(proc->body.block, proc->body.offset);
    isBigEndian = proc->isBigEndian;
    while (readRecord() && *record != '}') {
        int kind;
        if (*record == ':') {
            if (takesBytes) loadBytes();
        } else if (*record == '.') {
            takeByteOrder();
        } else if (takesFixups && (kind = readFixupKind())) {
            applyFixup(proc, kind);
        }
    }
}

static void writeProc(const Proc *proc) {
    part = (unsigned char *)memoryLow;
    if (proc->address != written) fileWrite(&program, memset(part, 0, PAGE), proc->address - written);
    for (partStart = 0; partStart != proc->size; partStart += partSize) {
        partSize = windowSize();
        if (partSize > proc->size - partStart) partSize = proc->size - partStart;
        memset(part, 0, partSize + 2);
        readProc(proc, 1, !proc->hasEarlyFixups);
        if (proc->hasEarlyFixups) readProc(proc, 0, 1);
        fileWrite(&program, part + 1, partSize);
    }
    written = proc->address + proc->size;
}

static void writeProgram(void) {
    const Input *opened = NULL;
    fileCreateExecutable(&program, job.draft);
    writeHeader();
    writeLibrary();
    memoryHigh = freeEnd();
    for (const Proc *proc = procs; proc; proc = proc->next) {
        if (!proc->isLinked || proc->isZeroed) continue;
        if (proc->input != opened) {
            opened = proc->input;
            if (!openInput(opened->path, opened->name)) fatal(opened->path, "cannot be opened");
        }
        writeProc(proc);
    }
    closeInput();
    fileClose(&program);
}
