// The CDP1861: its driver, its timing in the simulator, and programs whose instructions all take two cycles.
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

// Builds the source as `name` in the current sandbox, and runs it.
CommandResult runOnElf(const std::string& name, const std::string& source) {
    writeFile(name, source);
    return elfcCommand({"--board=elf", "--screenshot=shot.png", name});
}

// The 64 dots of one of the 128 lines. Each line is two rows of the file, and each row a block of its own.
std::string lineOfShot(size_t line) {
    constexpr size_t firstRow = 49, rowBytes = 70;
    std::string dots = readFile("shot.png").substr(firstRow + 2 * line * rowBytes, 64);
    for (char& dot : dots) dot = dot ? '#' : '.';
    return dots;
}

std::string dotsAt(size_t x, const std::string& dots) { return std::string(64, '.').replace(x, dots.size(), dots); }

TEST_CASE("The Pixie's driver shows what is drawn, each row four times") {
    const Sandbox sandbox;
    const CommandResult result = runOnElf("main.c", R"(#include <pixie.h>
        #include <stdio.h>
        int main(void) {
            pixie_on();
            pixie_plot(9, 9, 1);
            pixie_clear();
            pixie_plot(0, 0, 1);
            pixie_plot(63 + 64, 31, 1);
            printf("%d", pixie_sprite(5, 2, (const unsigned char[]){0xF1, 0x81}, 2));
            printf("%d", pixie_sprite(12, 3, (const unsigned char[]){0xC0}, 1));
            printf("%d%d", pixie_lit(13, 3), pixie_lit(12, 3));
        })");
    CHECK(result.out + result.err == "0110");
    const std::vector<std::string> rows{dotsAt(0, "#"), dotsAt(0, ""), dotsAt(5, "####...#"), dotsAt(5, "#.......#")};
    for (size_t line = 0; line < 128; ++line)
        CHECK(lineOfShot(line) == (line < 16 ? rows[line / 4] : line < 124 ? rows[1] : dotsAt(63, "#")));
}

TEST_CASE("A frame takes 3668 cycles") {
    const Sandbox sandbox;
    const auto cyclesFor = [](const std::string& frames) {
        writeFile("main.c", "#include <pixie.h>\nint main(void) { pixie_on(); pixie_wait(" + frames + "); }");
        return std::stoi(elfcCommand({"--board=elf", "--run", "--stats", "main.c"}).err.substr(7));
    };
    CHECK(cyclesFor("13") - cyclesFor("3") == 36680);
}

TEST_CASE("Large programs keep in step with the Pixie") {
    const Sandbox sandbox;
    const std::string name = GENERATE("large/interpreter", "float_filter", "long_calendar");
    const std::string source = (sandbox.project / "bench" / name).string();
    writeFile("on.c", "#include <pixie.h>\nvoid _init(void) { pixie_on(); }");
    const CommandResult result = elfcCommand({"--board=elf", "--screenshot=shot.png", source + ".c", "on.c"});
    CHECK(result.err.empty());
    CHECK(result.out == readFile(source + ".out"));
}

TEST_CASE("A branch leaves its page from every offset, and keeps D and DF") {
    const Sandbox sandbox;
    for (int address = 0x10E8; address <= 0x1100; ++address) {
        INFO(address);
        writeFile("main.c", "__at(" + std::to_string(address) + R"() void test(void) {
            asm(" ldi 83h\n shr\n bz far\n bnf far\n bdf far\n idl\n ds 300\nfar: adci 0\n str r2\n out 4\n dec r2");
        }
        int main(void) { test(); })");
        const CommandResult result = elfcCommand({"--board=elf", "--run", "main.c"});
        CHECK(result.out + result.err == "B");
    }
}

TEST_CASE("Signed divisions jump out of their pages after the unsigned ones return") {
    const Sandbox sandbox;
    writeFile("main.c", R"(#include <stdio.h>
        volatile int a = -1234, b = 7;
        volatile long c = -123456789, d = -70001;
        int main(void) { printf("%d %d %ld %ld %ld", a / b, a % b, c / d, c % d, c / 10); })");
    const CommandResult result = elfcCommand({"--board=elf", "--run", "main.c"});
    CHECK(result.out + result.err == "-176 -2 1763 -45026 -12345678");
}

TEST_CASE("Q and the flags need no long skips") {
    const Sandbox sandbox;
    writeFile("main.c", R"(#include <hardware.h>
        #include <stdio.h>
        int main(void) {
            for (volatile int level = 0; level < 2; level++) set_q(level), printf("%d", get_q());
            while (!ef1()) {}
            printf("%d", ef2());
        })");
    CHECK(elfcCommand({"--board=elf", "--run", "main.c"}).out == "010");
}

// The usual routine for 64 by 128 dots, which shows memory from 0.
std::string programWithLoop(const std::string& loop) {
    return " org 0\n ldi 0\n phi r1\n phi r3\n ldi 7fh\n phi r2\n ldi low show\n plo r1\n ldi low main\n plo r3\n sep "
           "r3\n"
           "leave: ldxa\n ret\nshow: dec r2\n sav\n dec r2\n str r2\n nop\n nop\n nop\n"
           " ldi 0\n phi r0\n ldi 0\n plo r0\n br leave\nmain: sex r2\n inp 1\n" +
           loop;
}

TEST_CASE("A routine of one's own shows 128 lines, and a long branch is a fault") {
    const Sandbox sandbox;
    CHECK(runOnElf("main.asm", programWithLoop("stop: idl\n br stop\n org 1016\n db 80h,0,0,0,0,0,0,1\n")).status == 0);
    CHECK(lineOfShot(0).starts_with("#####..........."));
    CHECK(lineOfShot(127) == "#" + dotsAt(63, "#").substr(1));
    CHECK_THAT(runOnElf("main.asm", programWithLoop("spin: lbr spin\n")).err, Catch::Contains("out of step"));
}

TEST_CASE("What cannot keep to two cycles, or has no Pixie, is refused") {
    const Sandbox sandbox;
    const auto refusal = [](const std::string& source, std::vector<std::string> options = {"--board=elf"}) {
        writeFile("main.c", source);
        options.emplace_back("main.c");
        const CommandResult result = elfcCommand(options);
        CHECK(result.status == 1);
        return result.err;
    };
    using Catch::Contains;
    const std::string empty = "int main(void) {}";
    CHECK_THAT(refusal("int main(void) {\n asm(\" nop\"); }"), Contains("main.c:2:") && Contains("'nop'"));
    CHECK_THAT(refusal("volatile int v; int main(void) { __critical { v++; } }"), Contains("'__critical'"));
    CHECK_THAT(refusal("void f(void) __interrupt {}" + empty), Contains("the interrupt is the Pixie's"));
    CHECK_THAT(refusal("#pragma output CRT_CONSOLE_PORT = 1\n" + empty), Contains("CRT_CONSOLE_PORT"));
    CHECK_THAT(refusal(empty, {"--cpu=1802-pixie"}), Contains("is for the target bare1802"));
    CHECK_THAT(refusal(empty, {"--target=cpm", "--cpu=1805"}), Contains("--cpu takes z80"));
    CHECK_THAT(refusal("#include <pixie.h>\n" + empty, {"--target=bare1802"}), Contains("--cpu=1802-pixie"));
    CHECK_THAT(refusal(empty, {"--screenshot=a.png"}), Contains("needs a display"));
    CHECK_THAT(refusal(empty, {"--board=elf", "--screenshot=a.png"}), Contains("never showed"));
    CHECK_FALSE(std::filesystem::exists("a.png"));

    writeFile("far.asm", " proc Cfar\n lbr Cfar\n endp\n");
    const std::string callsFar = "void far(void); int main(void) { far(); }";
    CHECK_THAT(refusal(callsFar, {"--board=elf", "far.asm"}), Contains("far.asm:2:"));
    writeFile("far.prg", "{Cfar\n:0000 c4 d5\n}\n");
    CHECK_THAT(refusal(callsFar, {"--board=elf", "far.prg"}), Contains("give elfc its source"));
}

TEST_CASE("The snake eats") {
    CHECK(elfcCommand({"--board=elf", "--run", "examples/boards/snake_pixie.c"}, "6666666688884444").out ==
          "Score: 1\n");
}

TEST_CASE("Under the Pixie, an operand or data that looks like ElfC's gosub is none") {
    const Sandbox sandbox;
    writeFile("a.c", "char pattern(void) __routine(\"out d changes\");\nint main(void) { return pattern(); }\n");
    writeFile("b.asm", " proc pattern\n ldi 0d9h\n sep r5\n db 0d9h\n endp\n");
    const CommandResult built = elfcCommand({"--board=elf", "a.c", "b.asm"});
    CHECK(built.err.empty());
    CHECK(built.status == 0);
}

}  // namespace
}  // namespace elfc::testing
