// Error messages. The first error ends the run.
static char *fileName;  // NULL outside the source
static unsigned lineNumber;
static int nesting;

static void print(const char *text) {
    while (*text) putchar(*text++);
}

static void printNumber(unsigned number) {
    unsigned unit = 1;
    while (number / unit > 9) unit *= 10;
    for (; unit; unit /= 10) putchar('0' + number / unit % 10);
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
    discardOutput();
    exit(1);
}

static void fail(const char *cause) { failAbout(NULL, cause); }
static void refuse(const char *feature) { failAbout(feature, "is not supported"); }

// Bounds the parser's recursion. The caller decrements `nesting` when it is done.
static void nest(void) {
    if (++nesting > MAX_NESTING) fail("nested too deeply");
}

// Replaces the cross-compiler's report, which would leave half an output file.
void __stack_overflow(void) { fail("nested too deeply"); }
