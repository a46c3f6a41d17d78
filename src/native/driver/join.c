// Joins the loader and the phases into the compiler's one executable:
//     join OUTPUT loader.bin driver.elfos preprocess.elfos parse.elfos assemble.elfos link.elfos
// The kernel loads only the driver and the loader. Each later phase starts at a block of the file.
#include <stdio.h>
#include <stdlib.h>

#include "resident.h"

enum { FIRST_PHASE_ARGUMENT = 3, PAGE = 256 };

static unsigned char loader[LOADER_BYTES], page[PAGE];
static const char *outputPath;
static int output = -1;
static unsigned stamp;

static void fail(const char *path, const char *cause) {
    printf("join: error: '%s' %s\n", path, cause);
    if (output >= 0) {
        close(output);
        unlink(outputPath);
    }
    exit(1);
}

static void put(const void *from, int count) {
    if (write(output, from, count) != count) fail(outputPath, "cannot be written");
}

static int openExecutable(const char *path, unsigned char *header) {
    int file = open(path, O_RDONLY);
    if (file < 0 || read(file, header, HEADER_BYTES) != HEADER_BYTES) fail(path, "cannot be read");
    return file;
}

// Fills in the entry but for its position, and copies the phase if the output is open. Gives the number of its pages.
static unsigned passOver(const char *path, unsigned char *entry) {
    unsigned char header[HEADER_BYTES];
    int file = openExecutable(path, header), count;
    unsigned pages = 0;
    for (; (count = read(file, page, PAGE)) > 0; pages++) {
        memset(page + count, 0, PAGE - count);
        if (output >= 0) {
            put(page, PAGE);
        } else {
            for (const unsigned *word = (unsigned *)page; word != (unsigned *)(page + PAGE); word++) stamp += *word;
            stamp += stamp << 2;
        }
    }
    close(file);
    entry[ENTRY_SIZE] = pages;
    memcpy(entry + ENTRY_START, header + 4, 2);
    entry[ENTRY_TOP_PAGE] = header[0] + header[2] + 1;
    return pages;
}

static unsigned char *entryOf(int phase) { return loader + AT_DIRECTORY + phase * ENTRY_BYTES; }
static unsigned wholeBlocks(unsigned pages) { return pages + 1 & ~1u; }

static void completeLoader(char **paths) {
    unsigned position = 0;  // in pages
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        unsigned char *entry = entryOf(phase);
        entry[ENTRY_POSITION] = position >> 8;
        entry[ENTRY_POSITION + 1] = position;
        entry[ENTRY_POSITION + 2] = phase ? 0 : HEADER_BYTES;
        position += passOver(paths[phase], entry);
        position = wholeBlocks(phase ? position : position + 2);  // the loader, and the page that the header begins
    }
    loader[AT_STAMP] = stamp;
    loader[AT_STAMP + 1] = stamp >> 8;
}

static void writeExecutable(char **paths) {
    static const unsigned char zeros[PAGE];
    unsigned driverPages = entryOf(0)[ENTRY_SIZE];
    unsigned char header[HEADER_BYTES];
    memset(header, 0, HEADER_BYTES);
    header[0] = ORIGIN >> 8;
    header[2] = driverPages + 1;
    header[4] = (ORIGIN >> 8) + driverPages;
    put(header, HEADER_BYTES);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        unsigned pages = passOver(paths[phase], entryOf(phase));
        if (!phase) {
            put(loader, LOADER_BYTES);
            put(zeros, PAGE - HEADER_BYTES);
        }
        if (pages & 1) put(zeros, PAGE);
    }
}

int main(int count, char **arguments) {
    if (count != FIRST_PHASE_ARGUMENT + PHASE_COUNT) {
        puts("usage: join OUTPUT LOADER DRIVER PREPROCESS PARSE ASSEMBLE LINK");
        return 1;
    }
    int file = openExecutable(arguments[2], page);
    if (read(file, loader, LOADER_BYTES) > AT_DIRECTORY) fail(arguments[2], "is too long");
    close(file);
    completeLoader(arguments + FIRST_PHASE_ARGUMENT);
    outputPath = arguments[1];
    if ((output = open(outputPath, O_CREAT | O_TRUNC | O_EXECUTE)) < 0) fail(outputPath, "cannot be created");
    writeExecutable(arguments + FIRST_PHASE_ARGUMENT);
    if (close(output)) fail(outputPath, "cannot be written");
    return 0;
}
