// Writes an object in Link/02's format: a proc for the zeroed variables, if there are any, and one for all else.
#include "job.h"
#include "object_out.h"

enum { BYTES_IN_LINE = 32, MOST_NAMES = 400, MOST_ZEROED_EXPORTS = 200 };

typedef struct {
    unsigned char form, low;
    unsigned target, offset;
} Fixup;

static File object;
static char text[BLOCK_BYTES], *textEnd = text;
static char zeroedName[MAX_PATH + 16];
static unsigned zeroedBytes, codeBytes;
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

static void put(char character) {
    *textEnd = character;
    if (++textEnd != text + BLOCK_BYTES) return;
    fileWrite(&object, textEnd = text, BLOCK_BYTES);
}

static void putText(const char *from) {
    while (*from) put(*from++);
}

static char hexDigit(unsigned char value) { return "0123456789abcdef"[value & 15]; }

static void putByte(unsigned char value) {
    put(hexDigit(value >> 4));
    put(hexDigit(value));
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

// The sizes set it apart from that of a file of the same name in another directory.
static void nameZeroedProc(unsigned size) {
    char *end = zeroedName + strlen(strcpy(zeroedName, nameIn(job.source)));
    *end++ = '.';
    for (int shift = 12; shift >= 0; shift -= 4) {
        *end++ = hexDigit(size >> shift);
        *end++ = hexDigit(zeroedBytes >> shift);
    }
}

void beginObject(unsigned size, unsigned zeroedSize, int wantsPage) {
    zeroedBytes = zeroedSize;
    nameZeroedProc(size);
    fileCreate(&object, job.draft);
    putText(wantsPage ? ".big\n.align page\n" : ".big\n");
    if (*job.entry) {
        putLine("{C", job.entry);
    } else {
        putLine("{", nameIn(job.source));
        putText(";elfc private\n");
    }
    putText(";elfc bytecode\n");
}

void objectExport(const char *name, int section, unsigned offset) {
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
        if (fixup->target == OWN_CODE) {
            put("+ ^v"[fixup->form]);
        } else {
            put("? /\\"[fixup->form]);
            putText(fixup->target == OWN_ZEROED ? zeroedName : importNames[fixup->target - FIRST_IMPORT]);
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

static void addByte(unsigned char byte) {
    if (!bytesInLine++) {
        put(':');
        putWord(codeBytes);
    }
    put(' ');
    putByte(byte);
    codeBytes++;
}

void objectBytes(const unsigned char *bytes, unsigned count) {
    for (; count; count--) {
        addByte(*bytes++);
        if (bytesInLine >= BYTES_IN_LINE) endLine();
    }
}

void objectReference(int form, unsigned target, unsigned addend) {
    if (form == WORD_LITTLE) {
        objectReference(LOW_BYTE, target, addend);
        form = HIGH_BYTE;
    }
    fixupsEnd->form = form;
    fixupsEnd->low = addend;
    fixupsEnd->target = target;
    fixupsEnd->offset = codeBytes;
    fixupsEnd++;
    if (form != LOW_BYTE) addByte(addend >> 8);
    if (form != HIGH_BYTE) addByte(addend);
    if (bytesInLine >= BYTES_IN_LINE) endLine();
}

void endObject(void) {
    endLine();
    putText("}\n");
    if (zeroedBytes || zeroedExportCount) {
        putLine("{", zeroedName);
        putText(";elfc section zeroed\n");
        for (unsigned i = 0; i < zeroedExportCount; i++) putExport(zeroedExports[i].name, zeroedExports[i].offset);
        put('>');
        putWord(zeroedBytes);
        putText("\n}\n");
    }
    if (textEnd != text) fileWrite(&object, text, textEnd - text);
    fileClose(&object);
}
