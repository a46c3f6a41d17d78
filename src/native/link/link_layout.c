// Gives everything its address: the library's code, the user's procs, and then the zeroed variables of both.
enum {
    PAGE = 256,
    VERSION_BYTES = 7,  // the header that `ver` prints
    LEAST_STACKS = 2048,
    ROM_START = 0xF800u
};

static unsigned here;
static unsigned libraryEnd, imageEnd;

static unsigned take(unsigned size) {
    if (size > ROM_START - LEAST_STACKS - here) fatal(NULL, "the program is too large for memory");
    here += size;
    return here - size;
}

static unsigned roomInPage(void) { return PAGE - (here & (PAGE - 1)); }
static void padToPage(void) { take(-here & (PAGE - 1)); }

// Units that wait for their address.
typedef struct {
    Unit **first, **end;
} Queue;

static int isEmpty(const Queue *queue) { return queue->first == queue->end; }

static void gather(Queue *queue, unsigned flags) {
    queue->first = queue->end = (Unit **)memoryLow;
    for (Unit **unit = reached + 1; unit != reachedEnd; unit++) {
        if (((*unit)->needs & (PLACE_MASK | UNIT_IS_ZEROED)) != flags) continue;
        *(Unit **)allocate(sizeof(Unit *)) = *unit;
        queue->end++;
    }
}

static void placeFirst(Queue *queue) {
    Unit *unit = *queue->first++;
    unit->address = take(unit->size);
}

// Places all that fit before `end`.
static void fill(Queue *queue, unsigned end) {
    for (Unit **next = queue->first; next != queue->end && here != end; next++) {
        Unit *unit = *next;
        if (unit->size > end - here) continue;
        *next = *queue->first;
        *queue->first = unit;
        placeFirst(queue);
    }
}

// A page is filled with units that must stay within one. Those that may lie anywhere then bridge to the next.
static void placeUnits(unsigned section) {
    char *mark = memoryLow;
    Queue anywhere, inPage, atPage, table;
    gather(&anywhere, section | PLACE_ANYWHERE);
    gather(&inPage, section | PLACE_IN_PAGE);
    gather(&atPage, section | PLACE_AT_PAGE);
    gather(&table, section | PLACE_AT_TABLE);
    if (!isEmpty(&table)) {
        fill(&inPage, TABLE_ADDRESS);
        fill(&anywhere, TABLE_ADDRESS);
        here = TABLE_ADDRESS;
        placeFirst(&table);
    }
    while (!isEmpty(&inPage) || !isEmpty(&atPage)) {
        if (roomInPage() == PAGE && !isEmpty(&atPage)) {
            placeFirst(&atPage);
            continue;
        }
        unsigned pageEnd = here + roomInPage();
        fill(&inPage, pageEnd);
        if (!isEmpty(&atPage)) fill(&anywhere, pageEnd);
        else if (isEmpty(&inPage)) break;
        else while (here < pageEnd && !isEmpty(&anywhere)) placeFirst(&anywhere);
        if (here < pageEnd) padToPage();
    }
    while (!isEmpty(&anywhere)) placeFirst(&anywhere);
    memoryLow = mark;
}

static void placeProcs(int areZeroed) {
    for (Proc *proc = procs; proc; proc = proc->next) {
        if (!proc->isLinked || proc->isZeroed != areZeroed) continue;
        if (proc->wantsPage) padToPage();
        proc->address = take(proc->size);
    }
}

static void settleValue(Symbol *symbol) {
    if (symbol->proc) symbol->value += symbol->proc->address;
    else if (symbol->rank == BUILT_IN) symbol->value += units[symbol->unit].address;
}

// The cross-compiler's objects take the expression stack to have run out when it is 32 KB above es_min.
static unsigned stackCeiling(const Symbol *esMin) {
    unsigned page = esMin->lastUser ? (esMin->value >> 8) + 0x7F : 0xFF;
    return page > 0xFF ? 0xFF : page;
}

static void layOut(void) {
    enum { FEW_RETURN_PAGES = 5 };  // for a program that takes all the free memory, as the compiler's phases do
    here = ORIGIN + VERSION_BYTES;
    units[ENTRY_UNIT].address = take(units[ENTRY_UNIT].size);
    placeUnits(0);
    libraryEnd = here;
    placeProcs(0);
    units[ZEROED_START_UNIT].address = imageEnd = here;
    placeUnits(UNIT_IS_ZEROED);
    placeProcs(1);
    units[ZEROED_END_UNIT].address = here;
    forEachSymbol(settleValue);
    units[MAIN_UNIT].address = symbolNamed("Cmain")->value;
    units[STACK_CEILING_UNIT].address = stackCeiling(symbolNamed("es_min"));
    units[RETURN_PAGES_UNIT].address = symbolNamed("C__take_memory")->lastUser ? FEW_RETURN_PAGES : 0xFF;
    units[USES_ELFIO_UNIT].address = job.usesElfio;
}
