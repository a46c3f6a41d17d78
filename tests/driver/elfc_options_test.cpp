// What ElfC 3.8's users expect of the command: -E, ELFC_TARGET, search paths, and the version header.
#include "driver/command/options.h"
#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

using Words = std::vector<std::string>;

CommandResult commandIn(const driver::Surroundings& surroundings, const Words& arguments) {
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream err;
    const int status = driver::run(arguments, {in, out, err}, {}, surroundings);
    return {status, out.str(), err.str()};
}

void writeBelow(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    writeFile(path, text);
}

// Its function `answer` gives 42.
void writeLibrary(const std::filesystem::path& home) {
    writeBelow(home / "include/answer.h", "#pragma .link .library answer.lib\nint answer(void);\n");
    writeFile("answer.c", "int answer(void) { return 42; }\n");
    std::filesystem::create_directories(home / "lib");
    REQUIRE(elfcCommand({"-L", "answer.c", "-o", (home / "lib/answer.lib").string()}).status == 0);
    writeFile("a.c", "#include <answer.h>\nint main(void) { return answer(); }\n");
}

TEST_CASE("-E builds for ELF-DOS or preprocesses, by the target and the other options") {
    enum class Meaning : uint8_t { Builds, Preprocesses, PreprocessesWithNote };
    using enum Meaning;
    const auto [variable, words, meaning] = GENERATE(table<std::string, Words, Meaning>({
        {"", {"-E"}, PreprocessesWithNote},
        {"", {"-E", "-o", "a.i"}, PreprocessesWithNote},
        {"", {"-E", "-o", "-"}, PreprocessesWithNote},
        {"", {"-E", "-o", "/dev/null"}, PreprocessesWithNote},
        {"", {"-EP"}, PreprocessesWithNote},
        {"", {"-E", "-o", "bin.d/a"}, Builds},
        {"", {"-o", "A.ELFOS", "-E"}, Builds},
        {"", {"-E", "-o", "a.prg"}, Builds},
        {"", {"-Ec"}, Builds},
        {"", {"-EL"}, Builds},
        {"", {"-S", "-E"}, Builds},
        {"", {"-EM"}, Builds},
        {"", {"-EM", "-N"}, Builds},
        {"", {"-E", "--target=elfdos"}, Builds},
        {"", {"-E", "--target=elfos", "-o", "a"}, Preprocesses},
        {"", {"-E", "--board=any", "-c"}, Preprocesses},
        {"", {"--preprocess", "-o", "a"}, Preprocesses},
        {"", {"--preprocess", "-E"}, Preprocesses},
        {"elfdos", {"-E"}, Builds},
        {"elfdos", {"-E", "--preprocess"}, Preprocesses},
        {"elfdos", {"-E", "--target=cpm"}, Preprocesses},
        {"cpm", {"-E", "-o", "a"}, Preprocesses},
    }));
    Words arguments = words;
    arguments.emplace_back("a.c");
    CAPTURE(variable, arguments);
    const driver::Options options =
        driver::parseOptions(arguments, {variable.empty() ? std::nullopt : std::optional(variable), {}});
    CHECK((options.goal == driver::Goal::Preprocess) == (meaning != Builds));
    CHECK(options.mayMeanElfDos == (meaning == PreprocessesWithNote));
    if (meaning == Builds) CHECK(options.target == "elfdos");
}

TEST_CASE("ELFC_TARGET is the default target, and silences the note of -E") {
    const Sandbox sandbox;
    writeFile("a.c", "int main(void) { return 7; }\n");
    CHECK(commandIn({}, {"-E", "a.c"}).err.find("ELFC_TARGET=elfdos\n") != std::string::npos);
    CHECK(commandIn({"cpm", {}}, {"-E", "a.c"}).err.empty());
    CHECK(commandIn({"cpm", {}}, {"a.c"}).status == 0);
    CHECK(std::filesystem::exists("a.com"));
    CHECK(commandIn({"cpm", {}}, {"--target=elfos", "a.c"}).status == 0);
    CHECK(commandIn({"cpm", {}}, {"--run", "a.elfos"}).status == 7);
    CHECK(commandIn({"amiga", {}}, {"a.c"}).err.find("unknown target 'amiga' in ELFC_TARGET") != std::string::npos);
}

TEST_CASE("-i and -l name folders") {
    const Sandbox sandbox;
    writeLibrary("kit");
    CHECK(elfcCommand({"-i", "kit/include", "-l", "kit/lib", "--run", "a.c"}).status == 42);
    CHECK(driver::parseOptions({"-l", "kit/lib/answer", "a.c"}).libraries == Words{"kit/lib/answer"});
    CHECK(elfcCommand({"-idirafter", "kit", "a.c"}).err.find("unknown option") != std::string::npos);
}

TEST_CASE("Libraries are found beside the compiler and in its prefix") {
    const Sandbox sandbox;
    writeLibrary(GENERATE("prefix", "prefix/bin"));
    CHECK(commandIn({{}, "prefix/bin/elfc"}, {"--run", "a.c"}).status == 42);
    CHECK(commandIn({{}, "prefix/other/elfc"}, {"a.c"}).status == 1);
}

TEST_CASE("A library does not need the files that its assembly included") {
    const Sandbox sandbox;
    const auto [target, text] = GENERATE(table<std::string, std::string>(
        {{"--target=elfos", R"(" ldi ANSWER\n plo ra")"}, {"--target=cpm", R"(" ld a,ANSWER")"}}));
    writeBelow("kit/outer.inc", "#ifndef OUTER\r\n#define OUTER\r\n#include inner.inc ; beside it\r\n#endif");
    writeBelow("kit/inner.inc", "#include \"outer.inc\"\nANSWER: equ 42\n#ifdef NEVER\n#include missing.inc\n#endif\n");
    writeFile("answer.c", "#pragma #include kit/outer.inc\nchar answer(void) { asm(" + text + "); }\n");
    REQUIRE(elfcCommand({target, "-L", "answer.c"}).err.empty());
    writeBelow("kit/outer.inc", "ANSWER: equ 1\n");
    writeFile("a.c", "char answer(void);\nint main(void) { return answer(); }\n");
    CHECK(elfcCommand({target, "--run", "a.c", "answer.prg"}).status == 42);
}

TEST_CASE("Neither ElfC's own library nor the host's takes the place of the built-in one") {
    const Sandbox sandbox;
    writeBelow("elfc/include/string.h", "#error ElfC's\n");
    writeBelow("elfc/lib/string.lib", "damaged\n");
    writeBelow("elfc/include/conio.h", "#define FROM_LIBRARY 5\n");
    writeFile("a.c",
              "#pragma .link .library string.lib\n#include <string.h>\n#include <conio.h>\n"
              "int main(void) { return FROM_LIBRARY; }\n");
    CHECK(commandIn({{}, "elfc/elfc"}, {"--run", "a.c"}).status == 5);
    writeBelow("usr/include/stdio.h", "");
    writeBelow("usr/include/termios.h", "");
    writeFile("b.c", "int main(void) {\n#if __has_include(<termios.h>)\nreturn 1;\n#endif\n}\n");
    CHECK(commandIn({{}, "usr/bin/elfc"}, {"--run", "b.c"}).status == 0);
}

TEST_CASE("An Elf/OS program starts with the version header") {
    using namespace std::string_literals;
    const Sandbox sandbox;
    const auto [pragmas, header] = GENERATE(table<std::string, std::string>({
        {"", "\x30\x07\0\0\0\0\0"s},
        {"#pragma output VERSION_DATE = 20260314\n#pragma output VERSION_TEXT = v2\n",
         "\x30\x0A\x03\x0E\x07\xEA v2\0"s},
        {"#pragma output VERSION_BUILD = 258\n#pragma output VERSION_TEXT = \"a//b\" // c\n",
         "\x30\x0D\x80\0\0\0\x01\x02"
         "a//b\0"s},
    }));
    writeFile("a.c", pragmas + "int main(void) { return 7; }\n");
    REQUIRE(elfcCommand({"-Os", "a.c"}).err.empty());
    const std::string program = readFile("a.elfos");
    CHECK(program.substr(0, 2) == "\x20\0"s);
    CHECK(program.substr(6, header.size()) == header);
    CHECK(elfcCommand({"--run", "a.elfos"}).status == 7);
    for (const std::string& bad : {"DATE=20260230"s, "DATE=314"s, "BUILD=65536"s, "TEXT=" + std::string(201, 'x')})
        CHECK(elfcCommand({"-pragma-define:VERSION_" + bad, "a.c"}).status == 1);
}

TEST_CASE("A wrong ELFC_TARGET does not hide the help") {
    CHECK(commandIn({.defaultTarget = "none", .executable = {}}, {"--help"}).status == 0);
}

TEST_CASE("A program for ELF-DOS is known by its header, and replaces no other file unasked") {
    const Sandbox sandbox;
    writeFile("notes.c", "int main(int count, char **words) { return count; }\n");
    writeFile("notes", "buy milk\n");
    CHECK_THAT(elfcCommand({"--target=elfdos", "notes.c"}).err, Catch::Contains("'notes' is not a program"));
    CHECK(readFile("notes") == "buy milk\n");
    CHECK(elfcCommand({"--target=elfdos", "notes.c", "-o", "notes"}).status == 0);
    CHECK(elfcCommand({"--target=elfdos", "notes.c"}).status == 0);
    std::filesystem::rename("notes", "notes.elfos");
    CHECK(elfcCommand({"--run", "notes.elfos", "--", "a", "b"}).status == 3);
}

TEST_CASE("A command that is refused leaves no output") {
    const Sandbox sandbox;
    writeFile("a.c", "int main(void) { return 0; }\n");
    CHECK(elfcCommand({"a.c", "-o", "out", "--screenshot=a.png"}).status == 1);
    CHECK(elfcCommand({"a.c", "-o", "out", "--target=cpm", "--run", "--ram-top=7FFF"}).status == 1);
    CHECK(elfcCommand({"a.c", "-o", "missing/a", "--map=out"}).status == 1);
    CHECK(!std::filesystem::exists("out"));
    CHECK_THAT(elfcCommand({"a.c", "-o", "out", "--profile=out"}).err, Catch::Contains("two outputs"));
}

TEST_CASE("Code that was made for another system or CPU is refused where it would go wrong") {
    const Sandbox sandbox;
    writeFile("a.c", "#include <dirent.h>\nint main(void) { return !readdir(opendir(\"/\")); }\n");
    REQUIRE(elfcCommand({"-c", "a.c"}).status == 0);
    CHECK(elfcCommand({"a.prg"}).status == 0);
    CHECK_THAT(elfcCommand({"--target=elfdos", "a.prg"}).err, Catch::Contains("lays out structs otherwise"));
    writeFile("b.c", "int main(void) { return 7; }\n");
    REQUIRE(elfcCommand({"--cpu=1804", "-S", "b.c"}).status == 0);
    CHECK(elfcCommand({"--cpu=1805", "--run", "b.asm"}).status == 7);
    CHECK_THAT(elfcCommand({"b.asm"}).err, Catch::Contains("needs --cpu=1804"));
}

}  // namespace
}  // namespace elfc::testing
