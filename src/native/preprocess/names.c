// Every name is stored once. It gets a number when the parser is first to see it.
enum { BUCKETS = 128, KEYWORD = 0x3F00, NUMBER_BITS = 0x3FFF, IS_MACRO = 0x4000 };

typedef struct Name {
    struct Name *next;
    Word number;   // or KEYWORD plus its token; with IS_MACRO. For a path: whether the file is read only once.
    char text[2];  // as long as it needs to be
} Name;

static Name *buckets[BUCKETS], *paths;

static Name *intern(Name **list, const char *text, Byte length) {
    Name *name;
    for (name = *list; name; name = name->next) {
        const char *stored = name->text, *from = text;
        Byte left = length;
        for (; left && *stored == *from; left--, from++) stored++;
        if (!left && !*stored) return name;
    }
    name = allocateLasting(sizeof(Name) - 1 + length);
    memcpy(name->text, text, length);
    name->next = *list;
    return *list = name;
}

static Name **bucket(Byte hash) { return buckets + (hash & (BUCKETS - 1)); }
static Name *nameOfPath(const char *path) { return intern(&paths, path, strlen(path)); }

// Passes the name at the cursor, which may be empty, and gives its hash.
static Byte passName(void) {
    char *end = cursor, c;
    Byte hash = 0;
    for (; c = *end, IS_NAME_PART(c); end++) hash += c;
    if (end - cursor > MAX_NAME) stop("the name is too long");
    cursor = end;
    return hash;
}

static Name *readName(void) {
    char *start = cursor;
    Byte hash = passName();
    return intern(bucket(hash), start, cursor - start);
}

static Name *readNextName(void) {
    skipBlanks();
    return readName();
}

static Word numberOf(Name *name) {
    if (!(name->number & NUMBER_BITS)) name->number |= job.nameCount++;
    return name->number & NUMBER_BITS;
}

static void addKeywords(void) {
    cursor =
        "void char int short signed unsigned struct union enum const volatile inline auto register static extern "
        "typedef if while do for switch break continue return goto asm else case default sizeof __FUNCTION__ "
        "__func__ __asm__ long float double main printf __printf_plain";
    for (Byte token = T_VOID; token <= T_FUNCTION; token++) readNextName()->number = KEYWORD + token;
    readNextName()->number = KEYWORD + T_FUNCTION;
    readNextName()->number = KEYWORD + T_ASM;
    for (job.nameCount = NAME_LONG; *cursor;) numberOf(readNextName());
}

static void putNames(void) {
    for (Byte hash = 0; hash < BUCKETS; hash++) {
        for (Name *name = buckets[hash]; name; name = name->next) {
            Word number = name->number & NUMBER_BITS;
            if (!number || number >= KEYWORD) continue;
            putWord(number);
            putText(name->text);
        }
    }
    putWord(NO_NAME);
}
