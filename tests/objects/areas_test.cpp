// Programs that bring their own start-up code, and SDCC's areas.
#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

using Words = std::vector<std::string>;

// For CP/M. It spoils the variables' memory, as a real machine may have, and clears nothing.
std::string startUpSource(const std::string& beforeCopy = "", const std::string& afterCopy = "", bool copies = true) {
    const std::string copy =
        " ld bc,#l__INITIALIZER\n ld a,b\n or c\n jr z,1$\n ld de,#s__INITIALIZED\n ld hl,#s__INITIALIZER\n "
        "ldir\n1$:\n";
    return " .module crt0\n .area _HEADER (ABS)\n .org 0x100\n jp start\n .area _CODE\nstart: ld sp,#0xC000\n"
           " ld hl,#0x8000\n ld de,#0x8001\n ld bc,#0x2000\n ld (hl),#0xA5\n ldir\n" +
           beforeCopy + (copies ? copy : "") + afterCopy +
           " ld a,#7\n ld de,#300\n call _main\n rst 0\n"
           " .area _INITIALIZER\n .area _GSINIT\ngsinit:\n .area _GSFINAL\n ret\n"
           " .area _DATA\n .area _INITIALIZED\n .area _HEAP\n";
}

CommandResult buildWithStartUp(const std::string& startUp, const std::string& source, const Words& more = {"--run"}) {
    writeFile("crt0.s", startUp);
    writeFile("main.c", "#include <stdio.h>\n#include <stdlib.h>\n" + source);
    Words command{"--target=cpm", "--no-std-crt0", "--code-loc", "0x103", "--data-loc=0x8000", "crt0.s", "main.c"};
    command.insert(command.end(), more.begin(), more.end());
    return elfcCommand(command);
}

std::string printedBy(const CommandResult& result) { return result.out + result.err; }

TEST_CASE("Compiled code works under start-up code that clears nothing, or copies nothing either") {
    const Sandbox sandbox;
    const bool copies = GENERATE(true, false);
    const std::string level = GENERATE("-O0", "-O2", "-Os");
    const std::string source = R"(
        volatile int five = 5, zero = 0, table[300];
        const char* volatile word = "word";
        static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
        static void leave(void) { puts(" left"); }
        int main(char first, int second) {
            int* block = calloc(100, 2);
            atexit(leave);
            printf("%d %d %d %d %d %s %d %d", first, second, five, zero, table[299], word, fibonacci(five + 5), block[99]);
        })";
    CHECK(printedBy(buildWithStartUp(startUpSource("", "", copies), source, {"--run", level})) ==
          "7 300 5 0 0 word 55 0 left\n");
}

TEST_CASE("What start-up code sets before main stays, and what it calls after the copy finds zeros") {
    const Sandbox sandbox;
    const std::string startUp = startUpSource(" ld a,#3\n ld (_slot),a\n call _early\n", " call _late\n");
    const std::string source = R"(
        char slot, saved, count;
        void early(void) { saved = slot + 1; }
        void late(void) { count += 5; }
        int main(void) { printf("%d %d %d", slot, saved, count); })";
    CHECK(printedBy(buildWithStartUp(startUp, source)) == "3 4 5");
}

TEST_CASE("Variables are not padded to pages") {
    const Sandbox sandbox;
    const std::string source = R"(
        extern char heap[];
        unsigned char table[200];
        volatile unsigned char at;
        int main(void) {
            for (int i = 0; i < 10000; ++i) table[at] += i;
            putchar((unsigned)heap < 0x8100 ? 'y' : 'n');
        })";
    CHECK(printedBy(buildWithStartUp(startUpSource() + "_heap::\n", source)) == "y");
}

TEST_CASE("Variables last from one call of main to the next") {
    const Sandbox sandbox;
    const std::string source =
        "int main(void) { static char count; static char more = 'a'; putchar(more++ + count++); }";
    CHECK(printedBy(buildWithStartUp(startUpSource("", " call _main\n call _main\n"), source)) == "ace");
}

TEST_CASE("Start-up code need not call main, and _GSINIT sets variables at fixed addresses") {
    const Sandbox sandbox;
    const std::string source = R"(
        __at(0xA100) char letter = 'x';
        static volatile int zero;
        void run(void) { printf("%c%d", letter, zero); exit(0); })";
    CHECK(printedBy(buildWithStartUp(startUpSource("", " call gsinit\n call _run\n_main::\n"), source)) == "x0");
}

TEST_CASE("The parts of an area lie together in the order of the inputs, from sources and from objects") {
    const Sandbox sandbox;
    writeFile("a.s",
              " .area _LIST\n .ascii 'ab'\n .area _SHARED (OVR)\n .ds 9\n .area _CODE\n"
              "_facts:: .dw s__LIST, l__LIST, l__SHARED, _given\n .db <(s__LIST + 1), >s__LIST\n");
    writeFile("b.s",
              " .area _LIST\n .ascii 'cd'\n .area _SHARED (OVR)\n .ds 4\n"
              " .area _INITIALIZED\n_own:: .ds 2\n .area _INITIALIZER\n .dw 77\n");
    const std::string source = R"(
        extern struct { const char* list; int length, shared, given; unsigned char low, high; } facts;
        extern int own;
        volatile int ours = 88;
        int main(void) {
            printf("%.*s %d %d %x %x %d %d", facts.length, facts.list, facts.shared, facts.given, facts.low, facts.high, own, ours);
        })";
    const std::string suffix = GENERATE(".s", ".rel");
    for (const std::string name : {"a", "b"})
        REQUIRE(elfcCommand({"--target=cpm", "-c", name + ".s", "-o", name + ".rel"}).status == 0);
    CHECK(readFile("a.rel").starts_with("XL3\n"));
    CHECK(printedBy(buildWithStartUp(startUpSource(), source,
                                     {"--run", "a" + suffix, "b" + suffix, "-Wl-b_LIST=0x4020", "-Wl,-g,_given=12"})) ==
          "abcd 9 12 21 40 77 88");
}

TEST_CASE("A segment's constants go to its address, which Intel HEX gives with its bank") {
    const Sandbox sandbox;
    writeFile("bank.c", "const char unnamed[] = {0x11, 0x22}; const char after[] = {0x33};");
    REQUIRE(elfcCommand({"--target=cpm", "-c", "--codeseg", "SEG4", "bank.c"}).status == 0);
    Words more{"bank.prg", "-Wl-b_SEG4=0x4A000", "-o", "out.ihx"};
    REQUIRE(printedBy(buildWithStartUp(startUpSource(), "int main(void) {}", more)).empty());
    CHECK_THAT(readFile("out.ihx"), Catch::EndsWith(":020000040004F6\n:03A00000112233F7\n:00000001FF\n"));
    more.back() = "out.com";
    CHECK_THAT(buildWithStartUp(startUpSource(), "int main(void) {}", more).err, Catch::Contains("write an .ihx file"));
}

TEST_CASE("Naked functions, __at and .org can place bytes in a bank") {
    const Sandbox sandbox;
    writeFile("bank.c", "#pragma codeseg SEG4\nvoid tune(void) __naked { __asm\n.db 0x44\n__endasm; }");
    writeFile("org.s", " .area _FAR (ABS)\n .org 0x60038\n .db 0x66\n");
    REQUIRE(elfcCommand({"--target=cpm", "-c", "org.s", "-o", "org.rel"}).status == 0);
    const std::string source = "const __at(0x58000) char far[] = {0x55}; int main(void) {}";
    const Words more{"bank.c", GENERATE("org.s", "org.rel"), "-Wl-b_SEG4=0x4A000", "-o", "out.ihx"};
    REQUIRE(printedBy(buildWithStartUp(startUpSource(), source, more)).empty());
    CHECK_THAT(readFile("out.ihx"), Catch::EndsWith(":020000040004F6\n:01A00000441B\n:020000040005F5\n:01800000552A\n"
                                                    ":020000040006F4\n:010038006661\n:00000001FF\n"));
    CHECK_THAT(elfcCommand({"--target=cpm", "main.c"}).err, Catch::Contains("'far' lies above ffff"));
}

TEST_CASE("Recursion is checked against the variables only if the stack lies above them") {
    const Sandbox sandbox;
    const std::string source = R"(
        volatile int depth;
        static int down(int n) { return n == depth ? 0 : down(n + 1) ^ down(depth) ^ n; }
        int main(void) { depth = DEPTH; printf("%d %d", down(0), malloc(1) != NULL); })";
    const std::string lowStack = startUpSource("", " ld sp,#0x7000\n");
    CHECK(printedBy(buildWithStartUp(lowStack, source, {"--run", "-DDEPTH=3"})) == "3 0");
    CHECK_THAT(printedBy(buildWithStartUp(startUpSource(), source, {"--run", "-DDEPTH=30000"})),
               Catch::Contains("Stack overflow"));
}

TEST_CASE("A banked function runs with its bank switched in by the start-up code's routines") {
    const Sandbox sandbox;
    writeFile("bank.c",
              "#pragma codeseg BANK12\nextern char bank;\nlong far(char a, long b) __banked { return a + b + bank; }");
    const std::string startUp = startUpSource() +
                                " .area _CODE\nset_bank:: ld (_bank),a\n ret\nget_bank:: ld a,(_bank)\n ret\n"
                                " .area _DATA\n_bank:: .ds 1\n";
    const std::string source = R"(
        extern char bank;
        long far(char, long) __banked;
        int main(void) { bank = 2; long sum = far(100, 70000); printf("%ld %d", sum, bank); })";
    CHECK(printedBy(buildWithStartUp(startUp, source, {"--run", "bank.c", "-Wl-b_BANK12=0x4000"})) == "70112 2");
}

TEST_CASE("A layout that cannot work is refused") {
    const Sandbox sandbox;
    const std::string source = "int main(void) { puts(\"some text\"); }";
    const auto errorOf = [&](const Words& more) { return buildWithStartUp(startUpSource(), source, more).err; };
    CHECK_THAT(errorOf({"--data-loc", "0x120"}), Catch::Contains("from 0103, but _DATA starts at 0120"));
    CHECK_THAT(errorOf({"--code-size", "32"}), Catch::Contains("--code-size allows 32"));
    CHECK_THAT(errorOf({"--code-loc", "0xFFF0"}), Catch::Contains("past ffff"));
    CHECK_THAT(errorOf({"--code-loc", "high"}), Catch::Contains("'high' is not a number"));
    CHECK_THAT(errorOf({"--target=barez80", "--run"}),
               Catch::Contains("starts at 0100, but the simulator loads it at 0000"));
    CHECK_THAT(errorOf({"-Wl-z"}), Catch::Contains("the linker has no option '-z'"));
    CHECK_THAT(elfcCommand({"--target=cpm", "--no-std-crt0", "main.c"}).err, Catch::Contains("nothing calls 'main'"));
    CHECK_THAT(elfcCommand({"--target=cpm", "--data-loc=0x8000", "main.c"}).err, Catch::Contains("need --no-std-crt0"));
    CHECK_THAT(elfcCommand({"--target=cpm", "crt0.s", "main.c"}).err, Catch::Contains("under --no-std-crt0"));
}

}  // namespace
}  // namespace elfc::testing
