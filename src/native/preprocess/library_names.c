// The lines `#declare NAME text` of the library's headers. The parser gets a text only if its NAME is mentioned, since
// to parse them all would take longer than most programs, and much of its symbol table. Even to keep them would fill
// the preprocessor's, so the few that are needed are read again.
typedef struct Declaration {
    struct Declaration *next;
    char *text;  // once it is needed
    // These stand for NAME. If another name matches, no harm is done: the library's declarations yield.
    Byte hash, length, first;
    Name *header;
    Word position;
} Declaration;

static Declaration *declarations, **declarationsEnd = &declarations;

static void noteDeclaration(void) {
    Declaration *declaration = allocateLasting(sizeof(Declaration));
    char *start;
    declaration->first = skipBlanks();
    start = cursor;
    declaration->hash = passName();
    declaration->length = cursor - start;
    if (!source->name) source->name = nameOfPath(source->path);
    declaration->header = source->name;
    declaration->position = linePosition;
    *declarationsEnd = declaration;
    declarationsEnd = &declaration->next;
}

static int isMentioned(Declaration *declaration) {
    for (Name *name = *bucket(declaration->hash); name; name = name->next)
        if (*name->text == declaration->first && name->number & NUMBER_BITS &&
            strlen(name->text) == declaration->length)
            return 1;
    return 0;
}

// Also mentions the names in its text.
static void readDeclaration(Declaration *declaration) {
    if (sourceCount && source->name != declaration->header) closeSource();
    if (!sourceCount && !openSource(declaration->header->text))
        stopAbout(declaration->header->text, "cannot be opened");
    source->name = declaration->header;
    source->isHeader = 1;
    seekSource(declaration->position);
    readLine();
    skipBlanks();
    follows('#');
    for (Byte word = 0; word < 2; word++) {
        skipBlanks();
        passName();
    }
    declaration->text = strcpy(allocateLasting(strlen(cursor) + 1), cursor);
    while (*cursor) {
        if (startsName(*cursor)) numberOf(readName());
        else cursor++;
    }
}

static void putNeededDeclarations(void) {
    Declaration *declaration;
    int foundOne;
    do {
        foundOne = 0;
        for (declaration = declarations; declaration; declaration = declaration->next) {
            if (declaration->text || !isMentioned(declaration)) continue;
            readDeclaration(declaration);
            foundOne = 1;
        }
    } while (foundOne);
    if (sourceCount) closeSource();
    inLibrary = 1;
    for (declaration = declarations; declaration; declaration = declaration->next)
        if ((cursor = declaration->text) != NULL) putTokens();
}
