// Profiles and fault reports of C programs.
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/command.h"

namespace elfc::simulate {
namespace {

constexpr const char* kProfiled = R"(volatile int depth = 10, sink;
static int fib(int n) { return n < 2 ? n : fib(n - 1) ^ (fib(n - 2) + sink); }
static void spin(void) {
    for (int i = 0; i < 3000; i++) sink = i;
}
int odd(int n);
int even(int n) { return n ? odd(n - 1) + sink : 1; }
int odd(int n) { return n ? even(n - 1) + sink : 0; }
int main(void) {
    sink = fib(depth);
    spin();
    sink = even(depth);
    return 0;
}
)";

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

uint64_t numberAfter(const std::string& text, const std::string& words) {
    REQUIRE(mentions(text, words));
    return std::stoull(text.substr(text.find(words) + words.size()));
}

uint64_t callsOf(const std::string& function, const std::string& profile) {
    for (const std::string& line : linesOf(profile)) {
        std::istringstream row(line);
        std::string cycles, share, withCallees, name;
        uint64_t calls = 0;
        if (row >> cycles >> share >> withCallees >> calls >> name && name == function) return calls;
    }
    return 0;
}

testing::CommandResult runOn(const std::string& target, const std::string& source, std::vector<std::string> flags) {
    writeFile("p.c", source);
    flags.insert(flags.end(), {"--target=" + target, "--run", "p.c"});
    return testing::elfcCommand(flags);
}

TEST_CASE("a profile counts calls, and its lines add up to the run") {
    const testing::Sandbox sandbox;
    const std::string target = GENERATE("elfos", "cpm", "bare1802", "barez80"), level = GENERATE("-O0", "-O2");
    const std::string report = runOn(target, kProfiled, {level, "--profile", "--stats", "--clock-khz=1000"}).err;
    INFO(target << ' ' << level << '\n' << report);
    const uint64_t total = numberAfter(report, "cycles=");
    CHECK(total == numberAfter(runOn(target, kProfiled, {level, "--stats"}).err, "cycles="));
    CHECK(std::stoull(report) == total);
    CHECK(mentions(report, " s at 1000 kHz"));
    CHECK(numberAfter(report, "deepest stack ") >= 10);
    CHECK(mentions(report, "p.c:4  for (int i = 0;"));

    uint64_t sum = 0;
    for (const std::string& row : linesOf(report.substr(report.find("%  line\n")))) {
        if (row[0] == ' ') sum += std::stoull(row);
    }
    CHECK(sum == total);
    if (level == "-O0") {
        CHECK(callsOf("fib", report) == 177);
        CHECK(callsOf("even", report) == 6);
        CHECK(callsOf("odd", report) == 5);
        CHECK(callsOf("main", report) == 1);
    } else {
        CHECK(mentions(report, "of which inlined spin"));
    }
}

TEST_CASE("a callgrind profile has the same total") {
    const testing::Sandbox sandbox;
    const uint64_t total = numberAfter(runOn("cpm", kProfiled, {"-O0", "--profile=p.cg", "--stats"}).err, "cycles=");
    const std::string file = readFile("p.cg");
    CHECK(numberAfter(file, "summary: ") == total);
    uint64_t sum = 0;
    bool isCostOfCall = false;
    for (const std::string& line : linesOf(file)) {
        std::istringstream row(line);
        if (uint64_t number = 0, cycles = 0; row >> number >> cycles && !isCostOfCall) sum += cycles;
        isCostOfCall = line.starts_with("calls=");
    }
    CHECK(sum == total);
    CHECK(mentions(file, "calls=176 "));
}

TEST_CASE("a callgrind profile shows inlined functions as calls") {
    const testing::Sandbox sandbox;
    runOn(GENERATE("elfos", "cpm"), kProfiled, {"--profile=p.cg"});
    const std::string file = readFile("p.cg");
    CHECK(mentions(file, ") main\n"));
    CHECK(mentions(file, ") spin\ncalls=1 "));
}

TEST_CASE("a fault has its line of C and a backtrace") {
    const testing::Sandbox sandbox;
    const std::string target = GENERATE("elfos", "cpm");
    const std::string source = R"(char *volatile nowhere;
void poke(int n) {
    if (n) poke(n - 1);
    *nowhere = 1;
}
int main(void) {
    poke(3);
    return 0;
}
)";
    const testing::CommandResult result = runOn(target, source, {"-O0"});
    INFO(result.err);
    CHECK(result.status == 125);
    CHECK(result.err.starts_with("p.c:4:"));
    CHECK(mentions(result.err,
                   " at 0000\n    in poke at p.c:4\n    called from poke at p.c:3, 3 times\n"
                   "    called from main at p.c:7\n"));

    const std::string jump = "void (*volatile wild)(void) = (void (*)(void))0xFC01;\nint main(void) {\n wild();\n}\n";
    CHECK(runOn(target, jump, {}).err.starts_with("p.c:3:"));
    const std::string loop = "volatile int on = 1;\nint main(void) {\n while (on) {}\n}\n";
    CHECK(runOn(target, loop, {"--max-cycles=9999"}).err.starts_with("p.c:3:"));
    const std::string endless =
        "volatile int v;\nint down(void) { return down() ^ v; }\nint main(void) { return down(); }\n";
    CHECK(mentions(runOn(target, endless, {"-O0", "-w"}).err, "fault: stack overflow\n    in down at p.c:2\n"));
}

TEST_CASE("a backtrace has the inlined calls, and its heading is not in the library") {
    const testing::Sandbox sandbox;
    const std::string source = R"(#include <string.h>
char *volatile nowhere;
volatile int size = 9;
static void clear(void) { memset(nowhere, 1, size); }
int main(void) {
    clear();
}
)";
    const std::string report = runOn(GENERATE("elfos", "cpm"), source, {GENERATE("-O0", "-O2")}).err;
    INFO(report);
    CHECK(report.starts_with("p.c:4:"));
    CHECK(report.ends_with("    called from clear at p.c:4\n    called from main at p.c:6\n"));
}

TEST_CASE("--ram-top ends the memory of Elf/OS") {
    const testing::Sandbox sandbox;
    const std::string source =
        "#include <stdlib.h>\nvoid *volatile p;\nint main(void) { return !(p = malloc(30000)); }\n";
    CHECK(runOn("elfos", source, {}).status == 0);
    CHECK(runOn("elfos", source, {"--ram-top=7FFF"}).status == 1);
    CHECK(mentions(runOn("elfos", source, {"--ram-top=FFFF"}).err, "from 2FFF to F7FF"));
    CHECK(mentions(runOn("cpm", source, {"--ram-top=7FFF"}).err, "for the targets elfos and elfdos"));
}

TEST_CASE("a jump into RAM is a fault unless the program has put code there") {
    const testing::Sandbox sandbox;
    const std::string target = GENERATE("elfos", "cpm");
    const std::string source = R"(char *volatile ram = (char *)0x9000;
int main(void) {
    if (FILLS) *ram = RETURN;
    ((void (*)(void))ram)();
    return 7;
}
)";
    const std::string returns = target == "cpm" ? "-DRETURN=0xC9" : "-DRETURN=0xD5";
    CHECK(runOn(target, source, {returns, "-DFILLS=1"}).status == 7);
    const std::string report = runOn(target, source, {returns, "-DFILLS=0"}).err;
    CHECK(report.starts_with("p.c:4:"));
    CHECK(mentions(report, "fault: jump to 9000, where there is no code\n"));
}

}  // namespace
}  // namespace elfc::simulate
