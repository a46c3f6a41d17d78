// Counting a run, and building with the counts.
#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

using Words = std::vector<std::string>;

// The guess takes `wide` for the busy part, but every run spends its time in `narrow`.
constexpr const char* kSkewed = R"(#include <stdio.h>
volatile unsigned rounds = 900, never, sink;
static unsigned mix(unsigned a, unsigned b) { return (a & 7) == 3 ? a * 11 + b : (a ^ b) + 5; }
static int depth(unsigned n) { return n < 2 ? 1 : depth(n - 1) ^ (depth(n - 2) + sink); }
static void wide(void) {
    for (int i = 0; i < 100; i++)
        for (int k = 0; k < 100; k++) sink = mix(sink * 4321, k) + mix(sink * 777, sink * 9999);
}
static unsigned narrow(unsigned n) {
    switch (n & 7) {
    case 0: return mix(n, 1);
    case 5: sink++; break;
    case 6: if (never && sink) return 0; break;
    }
    return mix(n >> 3, n) * 1234;
}
int main(void) {
    unsigned sum = depth(rounds / 100), n = rounds;
    if (!never) goto busy;
    wide();
again:
    if (--n == 0) return putchar('a' + sum % 26) < 0;
busy:
    sum += narrow(n);
    goto again;
}
)";

CommandResult elfc(Words flags, const Words& more) {
    flags.insert(flags.end(), more.begin(), more.end());
    return elfcCommand(flags);
}

std::string built(const Words& flags, const Words& inputs = {"p.c"}) {
    Words more = inputs;
    more.insert(more.end(), {"-o", "p.bin"});
    const CommandResult result = elfc(flags, more);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return readFile("p.bin");
}

uint64_t cyclesOf(const Words& flags) {
    const std::string err = elfc(flags, {"--run", "--stats", "p.c"}).err;
    return std::stoull(err.substr(err.find("cycles=") + 7));
}

std::vector<uint64_t> countsOf(const std::string& function, const std::string& file) {
    const std::string text = readFile(file), start = "# counts " + function + ' ';
    REQUIRE(text.find(start) != std::string::npos);
    std::istringstream words(text.substr(text.find(start) + start.size()));
    std::vector<uint64_t> counts;
    for (uint64_t count = 0; words >> count;) counts.push_back(count);
    counts.erase(counts.begin());  // the shape
    return counts;
}

std::string replaced(std::string text, const std::string& old, const std::string& by) {
    return text.replace(text.find(old), old.size(), by);
}

TEST_CASE("Counts are those of the source, however the run was optimised") {
    const Sandbox sandbox;
    const std::string target = GENERATE("--target=elfos", "--target=cpm"), level = GENERATE("-O2", "-Os");
    writeFile("p.c", kSkewed);
    REQUIRE(elfcCommand({target, "-O0", "--profile=plain", "p.c"}).status == 0);
    CHECK(built({target, level, "--profile=optimised"}) == built({target, level}));
    CHECK(countsOf("narrow", "plain").front() == 900);
    CHECK(countsOf("depth", "plain").front() == 109);
    CHECK(countsOf("wide", "plain").empty());
    for (const char* function : {"mix", "wide", "narrow", "main"}) {
        INFO(function << ' ' << target << ' ' << level);
        CHECK(countsOf(function, "optimised") == countsOf(function, "plain"));
    }
}

TEST_CASE("A profile makes a program faster, and the same each time") {
    const Sandbox sandbox;
    const std::string target = GENERATE("--target=elfos", "--target=cpm");
    writeFile("p.c", kSkewed);
    const CommandResult training = elfcCommand({target, "--profile=counts", "p.c"});
    const Words guided = {target, "--verify", "--profile-use=counts"};
    const CommandResult run = elfc(guided, {"--run", "p.c"});
    CHECK(run.out == training.out);
    CHECK(run.err.empty());
    CHECK(cyclesOf(guided) < cyclesOf({target}));
    const std::string program = built(guided);

    SECTION("through an object, and after the source has moved") {
        writeFile("moved.c", std::string("\n\n") + kSkewed);
        REQUIRE(elfc(guided, {"-c", "moved.c"}).status == 0);
        CHECK(built(guided, {"moved.prg"}) == program);
    }
    SECTION("with CR LF in the profile") {
        std::string text;
        for (const char c : readFile("counts")) text += c == '\n' ? "\r\n" : std::string(1, c);
        writeFile("counts", text);
        CHECK(built(guided) == program);
    }
    SECTION("when it is profiled again") {
        CHECK(built({target, "--profile-use=counts", "--profile=again"}) == program);
        CHECK(countsOf("narrow", "again") == countsOf("narrow", "counts"));
    }
}

TEST_CASE("What never ran is built for size, and the counts of several profiles add up") {
    const Sandbox sandbox;
    writeFile("p.c", kSkewed);
    elfcCommand({"--profile=narrow", "p.c"});
    writeFile("p.c", replaced(kSkewed, "never,", "never = 1,"));
    elfcCommand({"--profile=wide", "p.c"});
    const Words both = {"--profile-use=narrow", "--profile-use=wide"};
    const auto inlinesMix = [](const Words& flags) {
        return elfc(flags, {"--map=-", "-o", "p.bin", "p.c"}).out.find("Cmix") == std::string::npos;
    };
    CHECK_FALSE(inlinesMix({both[0]}));
    CHECK(inlinesMix(both));
    CHECK(built(both) == built({both[1], both[0]}));
}

TEST_CASE("A loop that only the limit of cycles ends is as busy as it was seen to be") {
    const Sandbox sandbox;
    const std::string endless = GENERATE("for (;;)", "while (!stop)");
    writeFile("p.c", "volatile unsigned in, out, stop;\nint main(void) { " + endless + " out = in * 1234; }\n");
    elfcCommand({"--profile=counts", "--max-cycles=2000000", "p.c"});
    const auto rounds = static_cast<double>(std::ranges::max(countsOf("main", "counts")));
    std::istringstream words(elfcCommand({"--profile-use=counts", "--emit-machine-ir", "p.c"}).err);
    std::vector<double> weights;
    for (std::string word; words >> word;)
        if (word == "weight") words >> weights.emplace_back();
    REQUIRE(rounds > 5000);
    CHECK(std::ranges::max(weights) / weights.front() == Approx(rounds).epsilon(0.05));
}

TEST_CASE("A stale profile draws a note, and the program is right") {
    const Sandbox sandbox;
    writeFile("p.c", kSkewed);
    elfcCommand({"--profile=counts", "p.c"});
    writeFile("p.c", replaced(kSkewed, "case 5:", "case 4: if (n > 99) return 7;\ncase 5:"));
    const CommandResult run = elfcCommand({"--profile-use=counts", "-Werror", "--run", "p.c"});
    CHECK(run.status == 0);
    CHECK(run.err == "elfc: note: the profile has no counts that fit 'narrow'\n");
    CHECK(run.out == elfcCommand({"--run", "p.c"}).out);
    CHECK(elfcCommand({"--profile-use=counts", "-w", "p.c"}).err.empty());
}

TEST_CASE("A damaged profile is an error") {
    const Sandbox sandbox;
    writeFile("p.c", kSkewed);
    elfcCommand({"--profile=counts", "p.c"});
    const std::string whole = readFile("counts");
    for (const std::string& text :
         {std::string(), std::string(kSkewed), whole.substr(0, whole.size() - 40), whole.substr(0, whole.size() - 3),
          whole + "7\n", replaced(whole, " 900", " 901")}) {
        writeFile("counts", text);
        const CommandResult result = elfcCommand({"--profile-use=counts", "-o", "p.bin", "p.c"});
        CHECK(result.status == 1);
        CHECK_THAT(result.err, Catch::StartsWith("counts: error: ") && Catch::Contains("write it again"));
        CHECK(!std::filesystem::exists("p.bin"));
    }
    writeFile("counts", whole + "\n");
    CHECK(elfcCommand({"--profile-use=counts", "p.c"}).status == 0);
    CHECK_THAT(elfcCommand({"--profile-use=absent", "p.c"}).err, Catch::Contains("absent"));
}

}  // namespace
}  // namespace elfc::testing
