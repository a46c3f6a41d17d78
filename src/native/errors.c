// Error messages. The first error ends the run.
static char *fileName;  // NULL outside the source
static unsigned lineNumber;
static int nesting;

static void print(const char *text) {
    while (*text) putchar(*text++);
}

static void printNumber(unsigned number) {
    if (number > 9) printNumber(number / 10);
    putchar('0' + number % 10);
}

static void failAbout(const char *subject, const char *cause) {
    print(fileName ? fileName : "elfc");
    if (fileName) {
        putchar(':');
        printNumber(lineNumber);
    }
    print(": error: ");
    if (subject) {
        putchar('\'');
        print(subject);
        print("' ");
    }
    print(cause);
    putchar('\n');
    closeOutput(0);
    exit(1);
}

static void fail(const char *cause) { failAbout(NULL, cause); }
static void refuse(const char *feature) { failAbout(feature, "is not supported"); }

// Bounds the parser's recursion. The caller decrements `nesting` when it is done.
static void nest(void) {
    if (++nesting > MAX_NESTING) fail("nested too deeply");
}
