// Reads the command line into the job. Options may be clustered, and may come anywhere.
enum { NO_GOAL, CHECK, OBJECT, PROCEDURE, ARCHIVE, PROGRAM };

static const char usage[] =
    "usage: elfc [options] file...   (.c .prg .lib)\n"
    "  -c        write NAME.prg, and do not link\n"
    "  -L        the same, as a library procedure named after the file\n"
    "  -o FILE   name the output; a .lib joins the objects\n"
    "  -D M[=V]  define a macro\n"
    "  -M        the formats of ElfC's small library\n"
    "  -P        print macros as they are expanded\n"
    "  -t        check only\n"
    "  -v        show each phase, and the memory that it used\n"
    "  -V        print the version\n";

// Adds to a list of texts, which an empty one ends.
static void addToList(char *list, unsigned size, const char *text, const char *suffix) {
    char *end = list;
    while (*end) end += strlen(end) + 1;
    if (end - list + strlen(text) + strlen(suffix) + 2 > size) fatal(NULL, "the command is too long");
    strcpy(end, text);
    strcpy(end + strlen(text), suffix);
}

static void copyPath(char *to, const char *path) {
    if (strlen(path) >= MAX_PATH) fatal(path, "is too long a path");
    strcpy(to, path);
}

// As in the cross-compiler, `-D NAME` is empty and `-DNAME` is 1.
static void defineMacro(const char *text, int isAttached) {
    if (!*text) fatal("-D", "needs a name");
    addToList(job.defines, sizeof job.defines, text, strchr(text, '=') ? "" : isAttached ? "=1" : "=");
}

static void printAndLeave(const char *text, int status) {
    print(text);
    endPhase(status);
}

// Of several goals, the one that stops soonest wins; -L says more than -c.
static void chooseGoal(int goal) {
    if (job.goal != CHECK && (job.goal != PROCEDURE || goal == CHECK)) job.goal = goal;
}

// Gives the argument that follows those it has used.
static char **readOptions(char **argument) {
    char name[3];
    for (const char *letter = *argument++ + 1; *letter;) {
        strcpy(name, "- ");
        switch (name[1] = *letter++) {
        case 'c': chooseGoal(OBJECT); break;
        case 'L': chooseGoal(PROCEDURE); break;
        case 't': chooseGoal(CHECK); break;
        case 'P': job.printsMacros = 1; break;
        case 'v': job.isVerbose = 1; break;
        case 'M': job.usesElfio = 1; break;
        case 'V': printAndLeave("elfc " VERSION " for Elf/OS\n", 0); break;
        case 'h': printAndLeave(usage, 0); break;
        case 'o':
        case 'D': {
            const char *value = *letter ? letter : *argument++;
            if (!value) fatal(name, "needs an argument");
            if (name[1] == 'o') copyPath(job.output, value);
            else defineMacro(value, *letter);
            return argument;
        }
        default: fatal(name, "is not an option; -h lists them");
        }
    }
    return argument;
}

static void readCommand(char **argument) {
    job.goal = PROGRAM;
    while (*argument) {
        if (**argument == '-' && (*argument)[1]) {
            argument = readOptions(argument);
        } else {
            copyPath(job.source, *argument);
            if (hasSuffix(job.source, ".asm")) fatal(job.source, "must be included in C, by #pragma #include");
            if (!isSource(job.source) && !hasSuffix(job.source, ".prg") && !hasSuffix(job.source, ".lib"))
                fatal(job.source, "is not a .c, .prg or .lib file");
            addToList(job.inputs, sizeof job.inputs, *argument++, "");
        }
    }
    if (!*job.inputs) printAndLeave(usage, 1);
    if (job.usesElfio) defineMacro("__ELFIO__", 1);
    if (job.goal == PROGRAM && hasSuffix(job.output, ".lib")) job.goal = ARCHIVE;
}
