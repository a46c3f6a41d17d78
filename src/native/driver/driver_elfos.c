// What only the driver needs of Elf/OS and Mini/DOS: names of files, its own executable, and the size of the RAM.
#include "plain_files.h"
#include "resident.h"
#include "system.h"

static File probe;

int isValidPath(const char *path) { return __plain_is_valid(path); }
void fileDelete(const char *path) { __plain_delete(path); }
int fileRename(const char *path, const char *name) { return __plain_rename(path, name); }

int fileState(const char *path) {
    char inside[MAX_PATH + 2];
    strcpy(inside, path);
    strcpy(inside + strlen(path), "/x");
    if (isValidPath(inside)) return FILE_PROTECTED;
    if (!fileOpen(&probe, path)) return FILE_ABSENT;
    int isProtected = __plain_is_protected(&probe);
    fileClose(&probe);
    return isProtected ? FILE_PROTECTED : FILE_REPLACEABLE;
}

// Another file may have the same name, such as a compiler that this one has just built.
static int opensItself(const char *folder, const char *command, const char *suffix, char *path) {
    enum { COMPARED = AT_NEXT - AT_DIRECTORY };
    unsigned char bytes[COMPARED];
    File *file = &resident->executable;
    if (strlen(folder) + strlen(command) + strlen(suffix) >= MAX_PATH) return 0;
    strcpy(path, folder);
    strcpy(path + strlen(path), command);
    strcpy(path + strlen(path), suffix);
    if (!fileOpen(file, path)) return 0;
    // The loader follows the driver. Reading up to it is safe in a short file, where a seek is not.
    unsigned left = HEADER_BYTES + (resident->loader[AT_DIRECTORY + ENTRY_SIZE] << 8) + AT_DIRECTORY;
    while (left) {
        int count = fileRead(file, freeStart(), left < BLOCK_BYTES ? left : BLOCK_BYTES);
        if (!count) break;
        left -= count;
    }
    if (fileRead(file, bytes, COMPARED) == COMPARED && !memcmp(bytes, resident->loader + AT_DIRECTORY, COMPARED))
        return 1;
    fileClose(file);
    return 0;
}

// A shell may hide the command's name, and simulators leave out its suffix.
void findExecutable(const char *command, char *path) {
    if (!*command) command = "elfc";
    if (opensItself("", command, "", path) || opensItself("", command, ".elfos", path) ||
        opensItself("/bin/", command, "", path) || opensItself("//0/bin/", command, "", path))
        return;
    fatal(command, "cannot find its own file, in this directory or in /bin");
}

static void printKilobytes(unsigned pages) {
    printNumber((pages + 3) / 4);
    print(" KB");
}

void checkMemory(void) {
    enum { WORKING_PAGES = 28, OWN_PAGES = 7 };  // for a stack and small tables; and for what is resident
    unsigned top = 0, limit = (unsigned)resident >> 8;
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        unsigned page = resident->loader[AT_DIRECTORY + phase * ENTRY_BYTES + ENTRY_TOP_PAGE] + WORKING_PAGES;
        if (page > top) top = page;
    }
    if (top <= limit) return;
    print("elfc: error: too little RAM: it needs ");
    printKilobytes(top + OWN_PAGES - (ORIGIN >> 8));
    print(" free, and has ");
    printKilobytes(limit + OWN_PAGES - (ORIGIN >> 8) - 3);
    printCharacter('\n');
    giveUp();
}
