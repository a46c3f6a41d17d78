// --reserve leaves IY and the alternate registers to firmware.
#include <algorithm>
#include <sstream>
#include <string>

#include "support/programs.h"

namespace elfc::testing {
namespace {

// The instructions of a listing that hold one of the parts, but for those in the tests' own assembly files.
std::string instructionsWith(const std::string& listing, const Words& parts) {
    std::istringstream lines(listing);
    std::string found;
    bool isOwnAssembly = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("; "))
            isOwnAssembly = line.starts_with("; tests/") && line.find(".c:") == std::string::npos;
        if (line.starts_with(";") || isOwnAssembly) continue;
        const auto holds = [&](const std::string& part) { return line.find(part) != std::string::npos; };
        if (std::ranges::any_of(parts, holds)) found += line + "\n";
    }
    return found;
}

std::string usesOfIy(const std::string& listing) { return instructionsWith(listing, {" iy", ",iy", "(iy"}); }
std::string usesOfAlternates(const std::string& listing) { return instructionsWith(listing, {" af,af'", "  exx"}); }

// One pass over the programs serves both options.
TEST_CASE("The test programs run on a Z180, with none of the reserved registers") {
    const Path source = GENERATE(from_range(testPrograms()));
    const Words targets = targetsOf(source);
    const auto target = std::ranges::find_first_of(targets, Words{"cpm", "barez80", "msx"});
    if (target == targets.end()) return;
    INFO(source << " on " << *target);
    const auto names = [text = readFile(source)](const char* word) { return text.find(word) != std::string::npos; };
    if (names("__SDCC_z80")) return;
    const TemporaryFolder folder;
    const Path file = folder.path / "listing";
    const auto runReserving = [&](const std::string& registers) {
        return runProgram(source, *target, "--cpu=z180 --reserve=" + registers + " --listing=" + file.string());
    };
    const CommandResult result = runReserving("iy,alternate");
    const auto says = [&](const char* cause) { return result.err.find(cause) != std::string::npos; };
    const bool needsStackFrames = says("switches tasks needs IY") || says("cannot leave the stack changed");
    checkOutcome(source, needsStackFrames ? runReserving("alternate") : result);
    if (names("asm")) return;
    const std::string listing = readFile(file);
    if (!needsStackFrames && !names("msx_call")) CHECK(usesOfIy(listing) == "");
    CHECK(usesOfAlternates(listing) == "");
}

TEST_CASE("--reserve takes either register set, from the command or from a board") {
    const Sandbox sandbox;
    writeFile("a.c",
              "volatile long a = 7000000, b = 1000000;\n"
              "long part(void) { return a / b; }\n"
              "long whole(void) { return a; }\n"
              "long (*volatile pointers[])(void) = {part, whole};\n"
              "int main(void) { return pointers[b == 0](); }\n");
    writeFile("both.board", "target = cpm\nreserve = iy, alternate\n");
    const std::string options =
        GENERATE("", "--reserve=iy", "--reserve=alternate", "--board=both.board", "--reserve=alternate --reserve=iy");
    const CommandResult result = elfcCommand(wordsOf("--target=cpm --run --listing=- a.c " + options));
    const auto gives = [&](const char* word) { return options.find(word) != std::string::npos; };
    CHECK(result.status == 7);
    CHECK(usesOfIy(result.out).empty() == (gives("iy") || gives("both")));
    CHECK(usesOfAlternates(result.out).empty() == (gives("alternate") || gives("both")));
}

TEST_CASE("--reserve refuses other registers and other CPUs") {
    const Sandbox sandbox;
    writeFile("a.c", "int main(void) {}\n");
    const auto [options, cause] = GENERATE(table<std::string, std::string>({
        {"--target=cpm --reserve=ix", "--reserve takes iy or alternate, not 'ix'"},
        {"--target=cpm --reserve=iy,", "--reserve takes iy or alternate, not ''"},
        {"--reserve=iy", "--reserve is not for this target's CPU"},
    }));
    const CommandResult result = elfcCommand(wordsOf("a.c " + options));
    CHECK(result.status == 1);
    CHECK(result.err.find(cause) != std::string::npos);
}

}  // namespace
}  // namespace elfc::testing
