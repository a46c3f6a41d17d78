// Repeated sequences become subroutines where that is safe and pays, and nowhere else.
#include <algorithm>
#include <map>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "codegen/share/dictionary.h"
#include "codegen/share/holding.h"
#include "codegen/share/repeats.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/share/dispatcher.h"
#include "support/catch.h"
#include "support/command.h"

namespace {

using elfc::testing::elfcCommand;

// `work` has the same two statements many times over, and `main` calls it `rounds` times.
void writeRepetitiveProgram(const std::string& prefix = "", int rounds = 1) {
    std::string body;
    for (int i = 0; i < 24; ++i)
        body += "a = (a << 3) ^ b ^ (a >> 2);\nb += a;\nshow(" + std::to_string(i * 5) + ");\n";
    elfc::writeFile("r.c",
                    "#include <stdio.h>\nvolatile unsigned a = 1, b = 2;\n"
                    "__attribute__((noinline)) void show(unsigned n) { putchar('a' + ((a + n) & 15)); }\n" +
                        prefix + "\n__attribute__((noinline)) void work(void) {\n" + body +
                        "}\nint main(void) { for (int i = 0; i < " + std::to_string(rounds) + "; i++) work(); }\n");
}

elfc::testing::CommandResult buildRepetitive(const std::string& target, std::vector<std::string> options) {
    options.insert(options.end(), {"--target=" + target, "r.c"});
    const auto result = elfcCommand(options);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result;
}

bool listingHas(const std::string& text, const std::string& target, const std::string& level) {
    return buildRepetitive(target, {level, "--listing=-", "-o", "program"}).out.find(text) != std::string::npos;
}

int numberAfter(const std::string& text, const std::string& words) {
    std::smatch match;
    REQUIRE(std::regex_search(text, match, std::regex(words + R"( +(\d+))")));
    return std::stoi(match.str(1));
}

}  // namespace

TEST_CASE("the families of repeats are exactly the runs that occur twice") {
    using Run = std::vector<elfc::codegen::Token>;
    constexpr int limit = 6;
    std::mt19937 random(6);
    Run text(400);
    std::generate(text.begin(), text.end() - 1, [&] { return random() % 16 == 0 ? 0 : 1 + random() % 2; });
    std::map<Run, std::vector<uint32_t>> expected, found;
    for (uint32_t start = 0; start < text.size(); ++start)
        for (int length = 1; length <= limit && text[start + length - 1] != 0; ++length)
            expected[Run(&text[start], &text[start + length])].push_back(start);
    std::erase_if(expected, [](const auto& entry) { return entry.second.size() < 2; });

    const elfc::codegen::Repeats repeats(text, limit);
    for (const auto& family : repeats.families()) {
        const std::vector<uint32_t> starts = repeats.startsOf(family);
        for (int length = family.shortest; length <= family.longest; ++length)
            CHECK(found.emplace(Run(&text[starts[0]], &text[starts[0] + length]), starts).second);
    }
    CHECK(found == expected);
}

TEST_CASE("shared code computes the same, within the stack bound, and counts as its caller's") {
    const elfc::testing::Sandbox sandbox;
    writeRepetitiveProgram();
    for (const std::string target : {"cpm", "barez80", "msx", "elfos", "elfdos", "bare1802"}) {
        INFO(target);
        CHECK(listingHas("shared.", target, "-Os"));
        const auto run = buildRepetitive(target, {"-Os", "--profile"});
        CHECK(run.out == buildRepetitive(target, {"-O0", "--run"}).out);
        CHECK(run.err.find("shared.") == std::string::npos);
        CHECK(run.err.find("unknown code") == std::string::npos);
        CHECK(std::regex_search(run.err, std::regex(" 24  show\n")));
        const std::string map = buildRepetitive(target, {"-Os", "--map=-", "-o", "program"}).out;
        CHECK(numberAfter(run.err, "deepest stack") <= numberAfter(map, "stack bound"));
    }
}

TEST_CASE("code is not shared at -O0, in an object, or where it is hot") {
    const elfc::testing::Sandbox sandbox;
    for (const std::string target : {"cpm", "elfos"}) {
        INFO(target);
        writeRepetitiveProgram();
        CHECK(listingHas("shared.", target, "-O2"));
        CHECK_FALSE(listingHas("shared.", target, "-O0"));
        buildRepetitive(target, {"-Os", "-S", "-o", "r.asm"});
        CHECK(elfc::readFile("r.asm").find("shared.") == std::string::npos);
        writeRepetitiveProgram("", 1000);
        CHECK_FALSE(listingHas("shared.", target, "-O2"));
    }
}

TEST_CASE("an interrupt handler calls no shared code") {
    const elfc::testing::Sandbox sandbox;
    writeRepetitiveProgram("void work(void); void tick(void) __interrupt { work(); }");
    CHECK_FALSE(listingHas("shared.", "barez80", "-Os"));
    CHECK_FALSE(listingHas("shared.", "bare1802", "-Os"));
}

TEST_CASE("the 1802 finds its dispatcher again after all that takes R9") {
    const elfc::testing::Sandbox sandbox;
    const std::string start =
        "#include <setjmp.h>\nvolatile long wide = 70001; jmp_buf back;\n#define show(n) show(n), ";
    for (const std::string step : {
             "wide = wide * wide / 7",
             "wide = wide * 1.5f / 2",
             "taken()\nvoid spoil(void) { asm(\"ldi 0\"); wide *= wide; }\nvoid (*volatile taken)(void) = spoil;",
             "leap()\nvoid fall(void) { wide *= wide; longjmp(back, 1); } void leap(void) { if (!setjmp(back)) fall(); "
             "}",
         }) {
        INFO(step);
        writeRepetitiveProgram(start + step);
        CHECK(listingHas("sep r9", "elfos", "-Os"));
        const std::string expected = buildRepetitive("elfos", {"-O0", "--run"}).out;
        for (const std::string cpu : {"--cpu=1802", "--cpu=1805"})
            CHECK(buildRepetitive("elfos", {"-Os", "--run", cpu}).out == expected);
    }
}

TEST_CASE("the 1802's dispatcher never sets its program counter from the last byte of a page") {
    using namespace elfc::cdp1802;
    elfc::assemble::List list;
    const auto isDispatch = [](const elfc::assemble::Item& item) {
        const auto* instruction = std::get_if<elfc::assemble::Instruction>(&item);
        return instruction && opcodeOf(*instruction) == Opcode::Plo + 9;
    };
    addDispatcher({{{make(Opcode::Ldi, 1), make(Opcode::Plo + 8), make(Opcode::Phi + 8)}, 100, true}}, list);
    const std::vector<elfc::assemble::Item>& page = list.units.front().items;
    CHECK(std::ranges::count_if(page, isDispatch) == 2);
    CHECK_FALSE(isDispatch(page.back()));
}

TEST_CASE("operands that differ follow the call, and busy places keep their own code") {
    using elfc::codegen::Dictionary;
    constexpr int length = 6;
    constexpr uint32_t coldPlaces = 5;
    std::vector<Dictionary::Step> steps;
    for (uint32_t place = 0; place <= coldPlaces; ++place) {
        for (uint32_t i = 0; i < length; ++i)
            steps.push_back({i + 1, i == 2 ? place + 2 : 1, {0, 1}, place == coldPlaces ? 100.0 : 0.0});
        steps.emplace_back();
    }
    const auto shapeOf = [](uint32_t, int count) {
        return std::optional(Dictionary::Shape{{0, -2 * count}, 2 * count});
    };
    Dictionary dictionary(steps, {shapeOf, {{{10, 2}, 2}}, 2});
    dictionary.improve();
    const std::vector<Dictionary::Entry> entries = dictionary.entries();
    REQUIRE(entries.size() == 1);
    CHECK(entries[0].length == length);
    CHECK(entries[0].passed == 1U << 2);
    CHECK(entries[0].uses.size() == coldPlaces);
}

TEST_CASE("a register is held where the gains outweigh its loads") {
    using elfc::codegen::Holding;
    Holding holding;
    const auto after = [&](Holding::Point earlier, elfc::codegen::Score gain) {
        const Holding::Point point = holding.addPoint();
        holding.follow(point, earlier, 10);
        holding.addGain(point, gain);
        return point;
    };
    const Holding::Point fork = after(Holding::lost, 0);
    const Holding::Point left = after(fork, 6);
    const Holding::Point right = after(fork, 6);
    const Holding::Point alone = after(Holding::lost, 6);
    const std::vector<bool> isHeld = holding.solve();
    CHECK((isHeld[fork] && isHeld[left] && isHeld[right]));
    CHECK_FALSE(isHeld[alone]);
}

TEST_CASE("restarts serve as calls only where the program owns them") {
    const elfc::testing::Sandbox sandbox;
    writeRepetitiveProgram();
    CHECK(listingHas("rst 0x08", "barez80", "-Os"));
    CHECK_FALSE(listingHas("rst 0x08", "cpm", "-Os"));
    CHECK_FALSE(listingHas("rst 0x08", "msx", "-Os"));
    for (const std::string prefix : {"#pragma output CRT_ORG_CODE = 0x100", "#pragma output CRT_MODEL = 0",
                                     "#pragma output CRT_INTERRUPT_MODE = 0", "const char __at(0x30) version = 3;"}) {
        INFO(prefix);
        writeRepetitiveProgram(prefix);
        CHECK_FALSE(listingHas("rst 0x08", "barez80", "-Os"));
    }
    writeRepetitiveProgram("#pragma output CRT_ENABLE_RST = 2\nvoid z80_rst_08h(void) {}");
    CHECK_FALSE(listingHas("rst 0x08", "barez80", "-Os"));
    CHECK(listingHas("rst 0x10", "barez80", "-Os"));
}

TEST_CASE("a shared comparison of several bytes leaves at the first that differs") {
    const elfc::testing::Sandbox sandbox;
    std::string source = "#include <stdio.h>\nvolatile long wide;\n__attribute__((noinline)) void work(void) {\n";
    for (int i = 0; i < 16; ++i) source += "if (wide == 0x1020304) putchar('a' + " + std::to_string(i) + ");\n";
    elfc::writeFile("r.c", source +
                               "}\nint main(void) { for (char i = 0; i < 5; i++) {\n"
                               "wide = 0x1020304; if (i < 4) wide ^= 1L << 8 * i; work(); } }\n");
    for (const std::string target : {"cpm", "elfos"}) {
        INFO(target);
        CHECK(buildRepetitive(target, {"-Os", "--run"}).out == "abcdefghijklmnop");
        const std::string map = buildRepetitive(target, {"-Os", "--map=-", "-o", "program"}).out;
        std::smatch work;
        REQUIRE(std::regex_search(map, work, std::regex(R"((\d+)  code +.work)")));
        CHECK(std::stoi(work.str(1)) < 16 * 12);
    }
}

TEST_CASE("on the Z80 a shared sequence goes on after a call") {
    const elfc::testing::Sandbox sandbox;
    std::string source =
        "#include <stdio.h>\nvolatile unsigned a = 1, b = 2;\n"
        "__attribute__((noinline)) unsigned show(unsigned n) { putchar('a' + (n & 15)); return n + a; }\n"
        "int main(void) {\n";
    for (int i = 0; i < 8; ++i) source += "if (a != " + std::to_string(i) + ") b = show(b);\n";
    elfc::writeFile("r.c", source + "}\n");
    const std::string listing = buildRepetitive("cpm", {"-Os", "--listing=-", "-o", "program"}).out;
    CHECK(listing.find("call _show") == listing.rfind("call _show"));
    CHECK(listing.find("call _show") != std::string::npos);
    const auto run = buildRepetitive("cpm", {"-Os", "--profile"});
    CHECK(run.out == "cdefghi");
    CHECK(std::regex_search(run.err, std::regex(" 7  show\n")));
    const std::string map = buildRepetitive("cpm", {"-Os", "--map=-", "-o", "program"}).out;
    CHECK(numberAfter(run.err, "deepest stack") <= numberAfter(map, "stack bound"));
}

TEST_CASE("paths that set the same constant keep one copy of the instructions") {
    const elfc::testing::Sandbox sandbox;
    elfc::writeFile("r.c",
                    "volatile unsigned char k, a, b, c, x, y;\n"
                    "int main(void) { unsigned char p = k, q = k;\n"
                    "if (a) p = 0x5b, q = 1; else if (b) p = 0x5b, q = 2; else if (c) p = 0x5b, q = 3;\n"
                    "x = p; y = q; return 0; }\n");
    const std::string listing = buildRepetitive("elfos", {"-Os", "--listing=-", "-o", "program"}).out;
    CHECK(listing.find("ldi $5b") == listing.rfind("ldi $5b"));
    CHECK(listing.find("ldi $5b") != std::string::npos);
}

TEST_CASE("with a profile, only busy routines take their quick forms") {
    const elfc::testing::Sandbox sandbox;
    elfc::writeFile("r.c",
                    "volatile unsigned long a = 100000, b = 7; volatile unsigned c = 300, d = 500;\n"
                    "int main(void) { a /= b; for (int i = 0; i < 5000; i++) c *= d; return a != 14285; }\n");
    for (const std::string target : {"cpm", "elfos"}) {
        INFO(target);
        buildRepetitive(target, {"--profile=counts"});
        buildRepetitive(target, {"--profile-use=counts", "--run"});
        const auto bytesOf = [&](const std::string& routines, const std::string& option) {
            const std::string map = buildRepetitive(target, {option, "--map=-", "-o", "program"}).out;
            const std::regex line(R"((\d+)  code +\w*()" + routines + ")");
            int bytes = 0;
            for (std::sregex_iterator each(map.begin(), map.end(), line), end; each != end; ++each)
                bytes += std::stoi(each->str(1));
            return bytes;
        };
        constexpr int longBranches = 4;  // which depend on where pages end
        CHECK(bytesOf("div", "--profile-use=counts") <= bytesOf("div", "-Os") + longBranches);
        CHECK(bytesOf("mul|product", "--profile-use=counts") > bytesOf("mul|product", "-Os"));
    }
}

TEST_CASE("quick routines and small ones work together") {
    const elfc::testing::Sandbox sandbox;
    elfc::writeFile("r.c", R"(
        volatile int a = -1234, b = 21, c; volatile long k = -7654321, l = 259, m; volatile float x = 1.75f, y = 3, z;
        #define CHECK(n, test) for (int i = 0; i < (n == BUSY ? 500 : 1); i++) if (!(test)) return n;
        int main(void) {
            CHECK(1, (c = a * b) == -25914) CHECK(2, (c = a / b) == -58) CHECK(3, (m = k * l) == -1982469139)
            CHECK(4, (m = k / l) == -29553) CHECK(5, (z = x + y) == 4.75f) CHECK(6, (z = x * y) == 5.25f)
            CHECK(7, (z = x / y) == 1.75f / 3)
        })");
    for (const std::string target : {"cpm", "elfos"}) {
        for (int busy = 1; busy <= 7; ++busy) {
            INFO(target << " " << busy);
            buildRepetitive(target, {"-DBUSY=" + std::to_string(busy), "--profile=counts"});
            buildRepetitive(target, {"-DBUSY=" + std::to_string(busy), "--profile-use=counts", "--run"});
        }
    }
}

TEST_CASE("at -Os a busy call of a small function is inlined only where calls are slow") {
    const elfc::testing::Sandbox sandbox;
    elfc::writeFile("r.c",
                    "volatile unsigned char a, b, c, d;\nstatic void turn(void) { a = b; b = c; c = d + 1; d = a; }\n"
                    "int main(void) { turn(); for (int i = 0; i < 30000; i++) turn(); turn(); a = 1; turn(); }\n");
    const auto callsOn = [](const std::string& target) {
        std::smatch match;
        const std::string profile = buildRepetitive(target, {"-Os", "--profile"}).err;
        return std::regex_search(profile, match, std::regex(R"((\d+)  turn\n)")) ? std::stoi(match.str(1)) : 0;
    };
    CHECK(callsOn("elfos") <= 3);
    CHECK(callsOn("cpm") == 30003);
}
