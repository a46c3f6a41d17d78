// Writes an object in Link/02's format: a proc for the zeroed variables, if there are any, and one for all else.
#include "job.h"
#include "object_out.h"

enum { BYTES_IN_LINE = 32, MOST_NAMES = 400, MOST_ZEROED_EXPORTS = 200 };

typedef struct {
    unsigned char form, low;
    unsigned target, offset;
} Fixup;

static File object;
static char text[BLOCK_BYTES + BYTES_IN_LINE * 3 + 16], *textEnd = text;  // a line of bytes may pass the block's end
static const char hexDigits[] = "0123456789abcdef";
static unsigned zeroedBytes, codeBytes, objectHash;
static unsigned char bytesInLine;
static const char *importNames[MOST_NAMES];
static unsigned importCount;
// Fixups must follow their bytes, so they wait for the end of the line.
static Fixup fixups[BYTES_IN_LINE + 1], *fixupsEnd = fixups;
static struct {
    const char *name;
    unsigned offset;
} zeroedExports[MOST_ZEROED_EXPORTS];
static unsigned zeroedExportCount;

static void writeFullBlock(void) {
    if (textEnd < text + BLOCK_BYTES) return;
    fileWrite(&object, text, BLOCK_BYTES);
    textEnd -= BLOCK_BYTES;
    memcpy(text, text + BLOCK_BYTES, textEnd - text);
}

static void put(char character) { *textEnd++ = character; }

static void putText(const char *from) {
    char *to = textEnd;
    do {
        textEnd = to;
        writeFullBlock();
        to = textEnd;
        for (unsigned char room = 64; room && *from; room--) *to++ = *from++;
    } while (*from);
    textEnd = to;
}

static void putByte(unsigned char value) {
    char *to = textEnd;
    *to++ = hexDigits[value >> 4];
    *to++ = hexDigits[value & 15];
    textEnd = to;
}

static void putWord(unsigned value) {
    putByte(value >> 8);
    putByte(value);
}

static void putLine(const char *first, const char *second) {
    putText(first);
    putText(second);
    put('\n');
}

static void putExport(const char *name, unsigned offset) {
    put('=');
    putText(name);
    put(' ');
    putWord(offset);
    put('\n');
}

// The hash sets it apart from that of another file of the same name.
static void putZeroedName(void) {
    putText(nameIn(job.source));
    put('.');
    putWord(objectHash);
}

void beginObject(unsigned size, unsigned zeroedSize, int wantsPage) {
    zeroedBytes = zeroedSize;
    objectHash = size + (zeroedSize << 5);
    fileCreate(&object, job.draft);
    putLine(".little", wantsPage ? "\n.align page" : "");  // as most words of bytecode are
    if (*job.entry) {
        putLine("{C", job.entry);
    } else {
        putLine("{", nameIn(job.source));
        putText(";elfc private\n");
    }
    putText(";elfc bytecode\n");
}

void objectExport(const char *name, int section, unsigned offset) {
    for (const char *letter = name; *letter; letter++) objectHash += (objectHash << 5) + *letter;
    if (section == OWN_CODE) {
        putExport(name, offset);
        return;
    }
    if (zeroedExportCount == MOST_ZEROED_EXPORTS) fatal(job.source, "has too many public variables");
    zeroedExports[zeroedExportCount].name = name;
    zeroedExports[zeroedExportCount++].offset = offset;
}

void objectImport(const char *name) {
    if (importCount == MOST_NAMES) fatal(job.source, "uses too many names of other files");
    importNames[importCount++] = name;
}

void objectDirective(const char *line) { putLine(line, ""); }

static void endLine(void) {
    if (bytesInLine) put('\n');
    bytesInLine = 0;
    for (const Fixup *fixup = fixups; fixup != fixupsEnd; fixup++) {
        writeFullBlock();
        if (fixup->target == OWN_CODE) {
            put(fixup->form == HIGH_BYTE ? '^' : fixup->form == LOW_BYTE ? 'v' : '+');
        } else {
            put(fixup->form == HIGH_BYTE ? '/' : fixup->form == LOW_BYTE ? '\\' : '?');
            if (fixup->target == OWN_ZEROED) putZeroedName();
            else putText(importNames[fixup->target - FIRST_IMPORT]);
            put(' ');
        }
        putWord(fixup->offset);
        if (fixup->form == HIGH_BYTE) {
            put(' ');
            putByte(fixup->low);
        }
        put('\n');
    }
    fixupsEnd = fixups;
}

static void addToLine(const unsigned char *bytes, unsigned char count) {
    if (!bytesInLine) {
        writeFullBlock();
        put(':');
        putWord(codeBytes);
    }
    bytesInLine += count;
    codeBytes += count;
    char *to = textEnd;
    for (; count; count--) {
        unsigned char byte = *bytes++;
        *to++ = ' ';
        *to++ = hexDigits[byte >> 4];
        *to++ = hexDigits[byte & 15];
    }
    textEnd = to;
    if (bytesInLine >= BYTES_IN_LINE) endLine();
}

void objectBytes(const unsigned char *bytes, unsigned count) {
    for (unsigned part; count; count -= part, bytes += part) {
        part = BYTES_IN_LINE - bytesInLine;
        if (part > count) part = count;
        addToLine(bytes, part);
    }
}

static void addReference(int form, unsigned target, unsigned addend) {
    unsigned char bytes[2];
    fixupsEnd->form = form;
    fixupsEnd->low = addend;
    fixupsEnd->target = target;
    fixupsEnd->offset = codeBytes;
    fixupsEnd++;
    bytes[0] = addend;
    bytes[1] = addend >> 8;
    addToLine(bytes + (form == HIGH_BYTE), form == WORD_LITTLE ? 2 : 1);
}

// A big-endian word takes two fixups.
void objectReference(int form, unsigned target, unsigned addend) {
    if (form == WORD_BIG) addReference(HIGH_BYTE, target, addend);
    addReference(form == WORD_BIG ? LOW_BYTE : form, target, addend);
}

void endObject(void) {
    endLine();
    putText("}\n");
    if (zeroedBytes || zeroedExportCount) {
        put('{');
        putZeroedName();
        putText("\n;elfc section zeroed\n");
        for (unsigned i = 0; i < zeroedExportCount; i++) putExport(zeroedExports[i].name, zeroedExports[i].offset);
        put('>');
        putWord(zeroedBytes);
        putText("\n}\n");
    }
    if (textEnd != text) fileWrite(&object, text, textEnd - text);
    fileClose(&object);
}
