// Reads one file at a time, in blocks, from any position.
typedef struct {
    unsigned block, offset;
} Position;

static File inputFile;
static const char *inputName;  // for messages
// Before the block there is room for a record that began in the one before, and after it for an end mark.
enum { LONGEST_RECORD = 200 };
static unsigned char inputBuffer[LONGEST_RECORD + BLOCK_BYTES + 1], *cursor, *limit;
#define inputBlock (inputBuffer + LONGEST_RECORD)
static unsigned nextBlock;

static void failInInput(const char *subject, const char *cause) {
    report(inputName, 0, subject, cause);
    giveUp();
}

static void failDamaged(void) { failInInput(NULL, "the file is damaged, or is not an object"); }

static void closeInput(void) {
    if (inputName) fileClose(&inputFile);
    inputName = NULL;
}

static int openInput(const char *path, const char *name) {
    closeInput();
    if (!fileOpen(&inputFile, path)) return 0;
    inputName = name;
    cursor = limit = inputBlock;
    nextBlock = 0;
    return 1;
}

// Gives 0 at the end of the file.
static int fillInput(void) {
    enum { BLOCKS_IN_STEP = 32 };
    static unsigned char blocksRead;
    if (++blocksRead % BLOCKS_IN_STEP == 0) showProgress();
    nextBlock++;
    limit = inputBlock + fileRead(&inputFile, cursor = inputBlock, BLOCK_BYTES);
    return cursor != limit;
}

static void notePosition(Position *position) {
    position->block = nextBlock - 1;
    position->offset = cursor - inputBlock;
}

static void seekInput(unsigned block, unsigned offset) {
    if (block + 1 != nextBlock || inputBlock + offset < cursor) {  // what has been read may have been changed
        if (block != nextBlock) fileSeekBlock(&inputFile, nextBlock = block);
        fillInput();
    }
    if ((cursor = inputBlock + offset) > limit) failDamaged();
}

// Whole blocks go straight to their place.
static void readBytes(unsigned char *to, unsigned count) {
    while (count) {
        unsigned part = limit - cursor;
        if (!part && count > BLOCK_BYTES) {
            if (fileRead(&inputFile, to, part = BLOCK_BYTES) != BLOCK_BYTES) failDamaged();
            nextBlock++;
        } else {
            if (!part && !fillInput()) failDamaged();
            part = limit - cursor;
            if (part > count) part = count;
            memcpy(to, cursor, part);
            cursor += part;
        }
        to += part;
        count -= part;
    }
}
