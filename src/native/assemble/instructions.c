// The instructions of the 1802 and 1805, and those that .op defines.
enum { MAX_OPERANDS = 9, PREFIX_1805 = 0x68, DISPATCH = 0xD9 };

// An instruction from .op, or a macro.
typedef struct Definition {
    struct Definition *next;
    char *name;
    char *operands;  // a letter for each
    char *text;      // the template, or what the macro stands for
} Definition;

static Definition *definedOps;
static Byte allows1805, usesDispatchTable;
static Byte wantsPage;  // whether the object must start at a page's start
static Byte hasFarBranch, widensBranches, followsSkip;

// Each entry is a kind of operand, an opcode and a mnemonic. The kinds, in capitals for the 1805, are n: none,
// r: register, p: port, b: byte, s: short branch, w: word, x: register and word.
static const char mnemonics[] =
    "bf8ldi r80glo r90ghi ra0plo rb0phi r00ldn r10inc r20dec r40lda r50str rd0sep re0sex p60out p68inp "
    "n00idl n38skp n38nbr n60irx n70ret n71dis n72ldxa n73stxd n74adc n75sdb n76shrc n76rshr n77smb n78sav n79mark "
    "n7areq n7bseq n7eshlc n7ershl nc4nop nc5lsnq nc6lsnz nc7lsnf nc8lskp nc8nlbr ncclsie ncdlsq ncelsz ncflsdf "
    "nf0ldx nf1or nf2and nf3xor nf4add nf5sd nf6shr nf7sm nfeshl "
    "b7cadci b7dsdbi b7fsmbi bf9ori bfaani bfbxri bfcadi bfdsdi bffsmi "
    "s30br s31bq s32bz s33bdf s33bge s33bpz s34b1 s35b2 s36b3 s37b4 s39bnq s3abnz s3bbnf s3bbl s3bbm "
    "s3cbn1 s3dbn2 s3ebn3 s3fbn4 wc0lbr wc1lbq wc2lbz wc3lbdf wc9lbnq wcalbnz wcblbnf "
    "N00stpc N01dtc N02spm2 N03scm2 N04spm1 N05scm1 N06ldc N07stm N08gec N09etq N0axie N0bxid N0ccie N0dcid "
    "N74dadc N76dsav N77dsmb Nf4dadd Nf7dsm S3ebci S3fbxi B7cdaci B7fdsbi Bfcdadi Bffdsmi "
    "R60rlxa R90sret Ra0rsxd Rb0rnx Xc0rldi X20dbnz X80scal ";

static const char *findMnemonic(void) {
    for (const char *entry = mnemonics; *entry;) {
        const char *from = word, *letter = entry + 3;
        for (; lowerCase(*from) == *letter; letter++) from++;
        if (!*from && *letter == ' ') return entry;
        while (*letter++ != ' ') continue;
        entry = letter;
    }
    return NULL;
}

static void outputOpcode(Byte opcode) {
    if (opcode == DISPATCH) usesDispatchTable = 1;
    outputByte(opcode);
}

static void outputShortTarget(Value *target) {
    wantsPage = 1;
    if (target->base != &codeStart || (target->number.low ^ sizes[IN_CODE]) > 255) {
        hasFarBranch = 1;
        if (!lineError) lineError = "the short branch leaves its page";
    }
    outputByte(target->number.low);
}

// Branches keep their size if they all reach, or if the text counts on it. Otherwise those that can be are made long.
static void shortBranch(Byte opcode) {
    Value target;
    readValue(&target, 1);
    if (followsSkip) countsBytes = 1;
    if (widensBranches && !(opcode & 4)) {
        outputByte(opcode + 0x90);
        outputValue(WORD_BIG, &target);
    } else {
        outputByte(opcode);
        outputShortTarget(&target);
    }
}

static void builtInInstruction(const char *entry) {
    char kind = lowerCase(*entry);
    Byte opcode = digitValue(entry[1]) << 4 | digitValue(entry[2]);
    Value value;
    if (kind != *entry) {
        if (!allows1805) fail("the instruction needs .1805");
        outputByte(PREFIX_1805);
    }
    if (kind == 'r' || kind == 'x' || kind == 'p') {
        Word number = readNumber();
        if (kind == 'p' ? !number || number > 7 : !opcode && !(number & 15)) fail("bad operand");
        opcode |= number & 15;
    }
    if (kind == 's') {
        shortBranch(opcode);
    } else {
        outputOpcode(opcode);
        if (kind == 'b' || kind == 'w' || (kind == 'x' && accept(','))) {
            readValue(&value, 1);
            outputValue(kind == 'b' ? LOW_BYTE : WORD_BIG, &value);
        }
    }
    followsSkip = opcode == 0x38 || (*entry == 'n' && opcode > 0xC4 && opcode <= 0xCF);
}

static Value operands[MAX_OPERANDS];
static Byte isRegister[MAX_OPERANDS], operandCount;

static void readOperands(void) {
    operandCount = 0;
    if (!skipBlanks()) return;
    do {
        char *start = cursor;
        readWord();
        isRegister[operandCount] = registerOfWord() >= 0;
        cursor = start;
        readValue(operands + operandCount, 1);
    } while (++operandCount < MAX_OPERANDS && accept(','));
}

static int operandsFit(const char *letters) {
    if (strlen(letters) != operandCount) return 0;
    for (Byte i = 0; i < operandCount; i++) {
        char letter = lowerCase(letters[i]);
        Value *value = operands + i;
        Word most = value->base ? (value->part ? 255 : 256) : value->number.high ? 256 : value->number.low;
        if (letter == 'r' ? !isRegister[i] : letter == 'n' ? most > 15 : letter == 'b' && most > 255) return 0;
    }
    return 1;
}

static void outputTemplate(const char *from) {
    Byte byte = 0, hasNibble = 0;
    for (;; from++) {
        char c = lowerCase(*from);
        Value *value;
        if (digitValue(c) < 16) {
            byte = byte << 4 | digitValue(c);
            hasNibble = 1;
            continue;
        }
        if (c != '$' && hasNibble) outputOpcode(byte);
        if (c != '$') byte = hasNibble = 0;
        if (!c) return;
        if (c == ' ') continue;
        if (*++from <= '0' || *from - '0' > operandCount || !strchr("$lhwt", c)) {
            fail("bad template");
            return;
        }
        value = operands + (*from - '1');
        if (c == '$') {
            needNumber(value);
            byte = byte << 4 | (value->number.low & 15);
            hasNibble = 1;
        } else if (c == 't') {
            outputShortTarget(value);
        } else {
            outputValue(c == 'l' ? LOW_BYTE : c == 'h' ? HIGH_BYTE : WORD_BIG, value);
        }
    }
}

// Gives 0 if the word is no instruction. Of several definitions, the first that fits is used.
static int instruction(void) {
    const char *entry = findMnemonic();
    Definition *first = definedOps, *chosen = NULL;
    if (entry) {
        builtInInstruction(entry);
        return 1;
    }
    while (first && !wordIs(first->name)) first = first->next;
    if (!first) return 0;
    readOperands();
    for (Definition *op = first; op; op = op->next)
        if (areAlike(op->name, first->name) && operandsFit(op->operands)) chosen = op;
    if (chosen) outputTemplate(chosen->text);
    else fail("bad operand");
    followsSkip = 0;
    return 1;
}
