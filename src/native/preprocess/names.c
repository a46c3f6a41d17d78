// Every name is stored once. It gets a number when the parser is first to see it.
enum { BUCKETS = 128 };

typedef struct Name {
    struct Name *next;
    struct Macro *macro;
    Word number;
    Byte keyword;    // its token, or 0
    Byte directive;  // what it means after #, or 0
    Byte length;
    char text[2];  // as long as it needs to be
} Name;

static Name *buckets[BUCKETS];

static Name *intern(const char *text, Byte length, Byte hash) {
    Name **bucket = buckets + (hash & (BUCKETS - 1)), *name;
    for (name = *bucket; name; name = name->next)
        if (name->length == length && !memcmp(name->text, text, length)) return name;
    name = allocateLasting(sizeof(Name) - 1 + length);
    memcpy(name->text, text, name->length = length);
    name->next = *bucket;
    return *bucket = name;
}

static Name *nameOfPath(const char *path) { return intern(path, strlen(path), 0); }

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
    return intern(start, cursor - start, hash);
}

static Name *readNextName(void) {
    skipBlanks();
    return readName();
}

static Word numberOf(Name *name) {
    if (!name->number) name->number = job.nameCount++;
    return name->number;
}

static void addKeywords(void) {
    cursor =
        "void char int short signed unsigned struct union enum const volatile inline auto register static extern "
        "typedef if while do for switch break continue return goto asm else case default sizeof __FUNCTION__ "
        "__func__ __asm__ long float double main printf __printf_plain";
    for (Byte token = T_VOID; token <= T_FUNCTION; token++) readNextName()->keyword = token;
    readNextName()->keyword = T_FUNCTION;
    readNextName()->keyword = T_ASM;
    for (job.nameCount = NAME_LONG; *cursor;) numberOf(readNextName());
}

static void putNames(void) {
    for (Name **bucket = buckets; bucket != buckets + BUCKETS; bucket++) {
        for (Name *name = *bucket; name; name = name->next) {
            if (!name->number) continue;
            putWord(name->number);
            putText(name->text);
        }
    }
    putWord(NO_NAME);
}
