// Scripted sessions of the debugger.
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/command.h"

namespace elfc::simulate {
namespace {

// Hides what differs between targets: addresses, which have three or four digits, and the words for a fault.
std::string withoutAddresses(std::string text) {
    for (size_t at = text.find("0x"); at != std::string::npos; at = text.find("0x", at + 1)) {
        const size_t digits = text.find_first_not_of("0123456789abcdef", at + 2) - at - 2;
        if (digits == 3 || digits == 4) text.replace(at, digits + 2, "ADDRESS");
    }
    if (const size_t at = text.find("fault: "); at != std::string::npos)
        text.erase(at + 5, text.find('\n', at) - at - 5);
    return text;
}

// A folder with the programs that the scripts debug.
class DebuggerSandbox : public testing::Sandbox {
public:
    DebuggerSandbox() {
        for (const auto& source : testing::filesBelow(scripts, ".c")) std::filesystem::copy(source, ".");
    }

    const std::filesystem::path scripts = project / "tests/simulate/debugger";
};

}  // namespace

TEST_CASE("each script gives its transcript on both CPUs") {
    const std::string target = GENERATE("--target=elfos", "--target=cpm");
    const DebuggerSandbox sandbox;
    const auto scripts = testing::filesBelow(sandbox.scripts, ".gdb");
    REQUIRE_FALSE(scripts.empty());
    for (std::filesystem::path script : scripts) {
        INFO(script.filename() << ' ' << target);
        const std::string commands = readFile(script);
        std::vector<std::string> arguments = {target, "--debug"};
        std::istringstream heading(commands.substr(1, commands.find('\n')));  // a comment with the other arguments
        for (std::string word; heading >> word;) arguments.push_back(word);
        const testing::CommandResult result = testing::elfcCommand(arguments, commands);
        CHECK(withoutAddresses(result.out + result.err) == readFile(script.replace_extension(".out")));
    }
}

TEST_CASE("the debugger shows instructions and registers") {
    const bool isZ80 = GENERATE(false, true);
    const DebuggerSandbox sandbox;
    const testing::CommandResult result =
        testing::elfcCommand({isZ80 ? "--target=cpm" : "--target=elfos", "--debug", "shapes.c"},
                             "break area\nrun\nstepi\nx/i $pc\ninfo registers\ndisassemble\n");
    CHECK(result.status == 0);
    const size_t start = result.out.find("=> ");
    REQUIRE(start != std::string::npos);
    const std::string stepped = result.out.substr(start, result.out.find('\n', start) + 1 - start);
    CHECK(stepped.find("<area+") != std::string::npos);
    CHECK(result.out.find(stepped + stepped) == start);
    CHECK(result.out.find(stepped, result.out.find("for function area:")) != std::string::npos);
    CHECK(result.out.find(isZ80 ? "\nhl      0x" : "\nr7      0x") != std::string::npos);
}

TEST_CASE("the debugger's exit status tells of a failed command") {
    const DebuggerSandbox sandbox;
    CHECK(testing::elfcCommand({"--debug", "shapes.c"}, "print nothing\n").status == 1);
    CHECK(testing::elfcCommand({"--debug", "-c", "shapes.c"}).status == 1);
}

}  // namespace elfc::simulate
