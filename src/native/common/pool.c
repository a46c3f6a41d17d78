// A phase's tables, which take all the free RAM. What lasts grows up from its start, and what passes grows down.
static char *lastingEnd, *passingStart;
static unsigned leastRoom;

static void stop(const char *cause);

static void startPool(void) {
    lastingEnd = freeStart();
    passingStart = freeEnd();
    job.tableSize = leastRoom = passingStart - lastingEnd;
}

static void finishPool(void) { job.tableUsed = job.tableSize - leastRoom; }

static unsigned claimRoom(unsigned size) {
    unsigned room = passingStart - lastingEnd;
    size = (size + (ALIGNMENT - 1)) & ~(ALIGNMENT - 1);
    if (size > room) stop("the symbol table is full");
    if ((room -= size) < leastRoom) leastRoom = room;
    return size;
}

// Both give zeros.
static void *allocateLasting(unsigned size) {
    char *start = lastingEnd;
    lastingEnd += claimRoom(size);
    return memset(start, 0, size);
}

static void *allocatePassing(unsigned size) {
    passingStart -= claimRoom(size);
    return memset(passingStart, 0, size);
}
