// Random programs give the output that their generator worked out.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "random/trial.h"
#include "support/catch.h"

namespace elfc::random {
namespace {

void trySeeds(const std::string& target, const std::string& level, uint64_t first, uint64_t count,
              const std::string& option = "") {
    for (uint64_t seed = first; seed < first + count; ++seed) {
        const Program program = generate(seed);
        std::vector<std::string> flags = {"--target=" + targetFor(program, target), level};
        if (!option.empty()) flags.push_back(option);
        if (seed % 2) flags.push_back("--stress=" + std::to_string(seed));
        if (seed % 10 == 4) flags.emplace_back("--profile-use");
        const Trial trial = tryProgram(program, flags);
        INFO("make fuzz ARGS='--first=" << seed << " --count=1 --targets=" << target << " \"--flags=" << level << " "
                                        << option << (seed % 2 ? " --stress" : "")
                                        << (seed % 10 == 4 ? " --profile-use" : "") << "\"'");
        INFO(trial.detail);
        CHECK(trial.verdict == Verdict::Passed);
    }
}

TEST_CASE("random programs run right on the 1802") {
    trySeeds("elfos", "-O0", 1, 25);
    trySeeds("elfos", "-O2", 101, 50);
    trySeeds("elfos", "-Os", 201, 25);
}

TEST_CASE("random programs run right on the Z80") {
    trySeeds("cpm", "-O2", 9584, 1, "--stress=9584");  // a shift's result in A, beside one for a half of IX
    trySeeds("cpm", "-O0", 301, 25);
    trySeeds("cpm", "-O2", 401, 50);
    trySeeds("cpm", "-Os", 501, 25);
    trySeeds("cpm", "-O2", 601, 10, "--cpu=z180");
    trySeeds("cpm", "-O2", 701, 10, "--reserve=iy,alternate");
}

TEST_CASE("the generator makes undefined arithmetic safe and leaves the rest alone") {
    const auto shown = [](Op op, Expression left, Expression right, const Features& habits = {}) {
        Program program;
        program.features = habits;
        program.functions = {{.name = "main", .result = nullptr}};
        program.functions[0].body = {{Statement::Kind::Show, {operation(op, {left, right})}}};
        REQUIRE(evaluate(program));
        const std::string text = toC(program);
        const size_t start = text.rfind("0x0, ") + 5;
        return text.substr(start, text.rfind(");") - start) + " shows " + program.output.substr(3);
    };
    CHECK(shown(Op::Add, constant(32766), constant(1)) == "32766 + 1 shows 7fff\n");
    CHECK(shown(Op::Add, constant(32767), constant(1)) == "(int)((unsigned)32767 + 1) shows 8000\n");
    CHECK(shown(Op::Divide, constant(9), constant(0)) == "9 / ((0 & 32767) | 1) shows 0009\n");
    CHECK(shown(Op::ShiftRight, constant(-8), constant(17)) == "(-8) >> (17 & 15) shows fffc\n");
    CHECK(shown(Op::Less, constant(-1), constant(1, Integer::UInt)) == "(-1) < 1U shows 0000\n");
    CHECK(shown(Op::Less, constant(-1, Integer::Long), constant(1, Integer::UInt)) == "(-1L) < 1U shows 0001\n");
    CHECK(shown(Op::Add, constant(32767), constant(1), {Feature::Wrapping}) == "32767 + 1 shows 8000\n");
    CHECK(shown(Op::ShiftRight, constant(-8), constant(17), {Feature::WideShifts}) == "(-8) >> 17 shows ffff\n");
    CHECK(shown(Op::ShiftLeft, constant(1), constant(256), {Feature::WideShifts}) == "1 << (256 & 15) shows 0001\n");
}

TEST_CASE("a random program runs where its features can") {
    CHECK(targetFor(generate(1, {}, {Feature::Literals}), "msx") == "msx");
    CHECK(targetFor(generate(1, {Feature::Literals}), "bare1802") == "elfos");
    CHECK(targetFor(generate(1, {Feature::Interrupts}, {Feature::Hook}), "cpm") == "barez80");
    CHECK(targetFor(generate(1, {Feature::Hook}), "cpm") == "msx");
    CHECK(targetFor(generate(1, {Feature::Hook}), "elfos") == "bare1802");
}

TEST_CASE("a failing random program shrinks to a few lines") {
    const auto shifts = [](const Program& program) { return toC(program).find(" << ") != std::string::npos; };
    const Features withFixedText = {Feature::Routes, Feature::Heap, Feature::Interrupts};
    uint64_t seed = 1;
    while (!shifts(random::generate(seed, {}, withFixedText))) ++seed;
    const Program small = shrink(random::generate(seed, {}, withFixedText), shifts);
    const std::string text = toC(small);
    INFO(text);
    CHECK(shifts(small));
    CHECK(std::count(text.begin(), text.end(), '\n') < 20);
}

}  // namespace
}  // namespace elfc::random
