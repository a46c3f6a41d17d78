// The options of `cc`, and files of objects in any format. tests/tools has these under make, ar and CMake.
#include "driver/command/options.h"
#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

using Catch::Contains;

std::string outputOf(const std::vector<std::string>& arguments, const std::string& input = "") {
    const CommandResult result = elfcCommand(arguments, input);
    CHECK(result.err == "");
    REQUIRE(result.status == 0);
    return result.out;
}

std::string refusalOf(const std::vector<std::string>& arguments) {
    const CommandResult result = elfcCommand(arguments);
    CHECK(result.status == 1);
    return result.err;
}

TEST_CASE("A rule for make has the file and targets that are asked for") {
    const Sandbox sandbox;
    std::filesystem::create_directory("kit");
    writeFile("kit/outer.h", "#include \"inner.h\"\n");
    writeFile("kit/inner.h", "");
    writeFile("a.h", "");
    writeFile("a.c", "#include <outer.h>\n#include \"a.h\"\n");
    outputOf({"-isystem", "kit", "-c", "a.c", "-MD", "-MFrule", "-MT", "$(A) b", "-MQ", "$c d"});
    CHECK_THAT(readFile("rule"), Catch::StartsWith("$(A) b $$c\\ d: a.c kit/outer.h kit/inner.h a.h\n"));
    CHECK_FALSE(std::filesystem::exists("a.d"));
    outputOf({"-isystemkit", "-c", "a.c", "-MMD", "-MP", "-o", "b.o"});
    CHECK(readFile("b.d") == "b.o: a.c a.h\na.h:\n");
    CHECK(outputOf({"-isystemkit", "-MM", "a.c", "-MTx", "-MF", "rule"}) == "");
    CHECK(readFile("rule") == "x: a.c a.h\na.h:\n");
    outputOf({"-isystemkit", "--preprocess", "-MMD", "a.c", "-o", "c.i"});
    CHECK(readFile("c.d") == "c.i: a.c a.h\na.h:\n");
    CHECK_THAT(refusalOf({"-M", "-MF", "rule", "a.c"}), Contains("-M is ElfC's"));
    CHECK_THAT(refusalOf({"-isystemkit", "-MM", "-MF", "kit/inner.h", "a.c"}), Contains("would overwrite an input"));
}

TEST_CASE("-include reads headers in order, after the macros of the command line") {
    const Sandbox sandbox;
    writeFile("one \"?\?=.h", "#pragma once\nenum { ONE = N };\n");
    writeFile("two.h", "enum { TWO = ONE + 1 };\n");
    writeFile("a.c", "_Static_assert(TWO == 2 && INT_MAX == 32767);\n");
    outputOf({"-t", "-include", "one \"?\?=.h", "-include", "one \"?\?=.h", "-includetwo.h", "-include", "limits.h",
              "-DN", "a.c"});
    CHECK_THAT(refusalOf({"-t", "-include", "none.h", "a.c"}), Contains("cannot find the header 'none.h'"));
    CHECK_THAT(refusalOf({"-t", "-include", "two.h", "a.c"}), Contains("two.h:1:14: error"));
}

TEST_CASE("-isystem comes after -I and before the built-in headers") {
    const Sandbox sandbox;
    for (const std::string folder : {"own", "kit"}) {
        std::filesystem::create_directory(folder);
        writeFile(folder + "/stdbool.h", folder + "\n#include_next <stdbool.h>\n");
    }
    const std::string text =
        outputOf({"--preprocess", "-P", "-isystem", "kit", "-Iown", "-"}, "#include <stdbool.h>\nbool\n");
    CHECK_THAT(text, Catch::StartsWith("own\nkit\n") && Contains("_Bool"));
}

TEST_CASE("-x gives the language of the inputs after it") {
    const Sandbox sandbox;
    writeFile("main.txt", "int two(void); char three(void); int main(void) { return two() * three(); }\n");
    writeFile("two.c", "int two(void) { return 2; }\n");
    writeFile("three", "_three::\n ld a,#3\n ret\n");
    outputOf({"--target=cpm", "-c", "two.c"});
    CHECK(elfcCommand({"--target=cpm", "--run", "-xc", "main.txt", "-x", "assembler", "three", "-x", "none", "two.prg"})
              .status == 6);
    writeFile("alone", "int main(void) { return 5; }\n");
    CHECK(elfcCommand({"--run", "-x", "c", "alone"}).status == 5);
    CHECK_THAT(refusalOf({"--target=elfdos", "-x", "c", "alone", "-o", "alone"}), Contains("would overwrite an input"));
    CHECK_THAT(refusalOf({"-x", "c++", "two.c"}), Contains("-x takes c"));
}

TEST_CASE("@FILE stands for its words") {
    const Sandbox sandbox;
    writeFile("outer", "\xEF\xBB\xBF'a b.c'\r\n@inner\t\"\"\\\"x\\ \"y'\" src\\z.c\x1A@none");
    writeFile("inner", "-o\nout");
    writeFile("@plain.c", "");
    const driver::Options options = driver::parseOptions({"--run", "@outer", "@plain.c", "--", "@outer"});
    CHECK(options.inputs == std::vector<std::filesystem::path>{"a b.c", "\"x y'", "src\\z.c", "@plain.c"});
    CHECK(options.output == "out");
    CHECK(options.programArguments == std::vector<std::string>{"@outer"});

    writeFile("self", "@self @self");
    writeFile("open", "a.c\n -D'X");
    CHECK_THAT(refusalOf({"@self"}), Contains("the limit of 1000 files"));
    CHECK_THAT(refusalOf({"@open"}), Contains("open:2:4: error: the quote is not closed"));
    CHECK_THAT(refusalOf({"@none"}), Contains("cannot read 'none'"));
    CHECK_THAT(refusalOf({"-c", "@plain.c", "@inner", "-o", "inner"}), Contains("would overwrite an input"));
}

TEST_CASE("A test runner may put the program after --") {
    const driver::Options options = driver::parseOptions({"--run", "--", "a.com", "-v", "b"});
    CHECK(options.inputs == std::vector<std::filesystem::path>{"a.com"});
    CHECK(options.programArguments == std::vector<std::string>{"-v", "b"});
}

TEST_CASE("An archive may have BSD's names, and a damaged one is refused") {
    using namespace std::string_literals;
    const Sandbox sandbox;
    const auto member = [](const std::string& name, const std::string& bytes) {
        std::string header = "#1/" + std::to_string(name.size());
        header.resize(48, ' ');
        header += std::to_string(name.size() + bytes.size());
        header.resize(58, ' ');
        return header + "`\n" + name + bytes + ((name.size() + bytes.size()) % 2 ? "\n" : "");
    };
    writeFile("main.c", "extern int n; int main(void) { return n; }\n");
    const std::string object = outputOf({"-c", "-", "-o", "-"}, "int n = 9;\n");
    const std::string archive = "!<arch>\n" + member("__.SYMDEF SORTED\0\0\0\0"s, "\1\2\3") + member("n.o\0"s, object);
    writeFile("libn.a", archive);
    CHECK(elfcCommand({"--run", "main.c", "-l", "n"}).status == 9);
    CHECK_THAT(refusalOf({"--target=cpm", "main.c", "-ln"}), Contains("libn.a(n.o): error"));
    writeFile("libn.a", std::string(archive).replace(8 + 48, 1, "x"));
    CHECK_THAT(refusalOf({"main.c", "-ln"}), Contains("the archive is damaged"));
    CHECK_THAT(refusalOf({"main.c", "-lz"}), Contains("'z.lib' or 'libz.a'"));
}

}  // namespace
}  // namespace elfc::testing
