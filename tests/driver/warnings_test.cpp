// The names of warnings, the options and pragmas that use them, and the warning that compares files.
#include "support/warnings.h"

#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

CommandResult checked(const std::string& source, std::vector<std::string> options = {}) {
    options.insert(options.end(), {"-t", "-"});
    return elfcCommand(options, source);
}

// Such as "2w 5e": the line of each warning and error.
std::string linesOfMessages(const CommandResult& result) {
    std::istringstream lines(result.err);
    std::string list;
    for (std::string line; std::getline(lines, line);) {
        const size_t label = std::min(line.find(": warning: "), line.find(": error: "));
        if (label != std::string::npos)
            list += std::to_string(std::stoi(line.substr(line.find(':') + 1))) + line[label + 2] + ' ';
    }
    return list.substr(0, list.size() - 1);
}

TEST_CASE("The manual lists each warning, and its name acts on the example") {
    const std::string manual = readFile("docs/warnings.md");
    for (size_t i = 0; i < static_cast<size_t>(Warning::Count); ++i) {
        const std::string name(nameOf(static_cast<Warning>(i)));
        INFO(name);
        const size_t start = manual.find("\n| `" + name + "` |");
        REQUIRE(start != std::string::npos);
        std::string row = manual.substr(start, manual.find('\n', start + 1) - start);
        if (!row.ends_with("` |")) continue;
        row.resize(row.size() - 3);
        const std::string example = row.substr(row.rfind('`') + 1);
        CHECK_THAT(checked(example).err, Catch::Contains("[-W" + name + "]\n"));
        CHECK(checked(example, {"-Werror", "-Wno-" + name}).err == "");
        CHECK(checked(example, {"-Werror", "-Wno-error=" + name}).status == 0);
        CHECK(checked(example, {"-Werror=" + name}).status == 1);
    }
}

TEST_CASE("Options for warnings combine as in cc") {
    const auto [options, expected] = GENERATE(table<std::vector<std::string>, std::string>({
        {{"-W", "-Wall", "-Wshadow", "-Wformat=2", "-Werror=vla", "-Wno-unused", "-Wframe-larger-than=9"}, "1w 2w 3w"},
        {{"-Wno-implicit"}, "1w 3w"},
        {{"-Wno-int-conversion", "-Wint-conversion", "-Wno-uninitialized"}, "1w 2w"},
        {{"-Wno-int-conversion", "-Werror=int-conversion"}, "1e 2w"},
        {{"-Wno-error=implicit-int", "-Werror"}, "1e 2w"},
        {{"-Werror", "-Wno-error", "-Wno-sometimes-uninitialized"}, "1w 2w"},
        {{"-Wno-everything", "-Wimplicit-int"}, "2w"},
        {{"-w", "-Werror=implicit-int"}, ""},
    }));
    CAPTURE(options);
    CHECK(linesOfMessages(
              checked("char *p = 1;\nstatic n;\nint f(void) { int s; if (n) s = 1; return s; }", options)) == expected);
}

TEST_CASE("A pragma changes warnings from its line on, past the end of its header too") {
    const Sandbox sandbox;
    CHECK(linesOfMessages(checked(R"(static a;
        #pragma GCC diagnostic push
        #pragma GCC diagnostic ignored "-Wimplicit-int"
        static b;
        _Pragma("clang diagnostic warning \"-Wimplicit-int\"")
        static c;
        #pragma GCC diagnostic pop
        static d;)",
                                  {"-Werror"})) == "1e 6w 8e");
    writeFile("strict.h", "#pragma GCC diagnostic error \"-Wimplicit-int\"\n");
    CHECK(linesOfMessages(checked("static a;\n#include \"strict.h\"\nstatic b;")) == "1w 3e");
    CHECK(linesOfMessages(checked("static a;", {"-include", "strict.h"})) == "1e");
}

TEST_CASE("Colour is off unless it is asked for") {
    CHECK_THAT(checked("static a;").err, !Catch::Contains("\033"));
    CHECK_THAT(checked("static a;", {"-fdiagnostics-color"}).err, Catch::Contains("\033[1;35mwarning:\033[m"));
}

TEST_CASE("Declarations that disagree between files get a warning, and harmless differences none") {
    const auto [declaration, definition, warns] = GENERATE(table<std::string, std::string, bool>({
        {"extern char *x;", "char x[4];", true},
        {"extern int x;", "long x;", true},
        {"extern int x;", "unsigned x;", true},
        {"extern float x;", "long x;", true},
        {"extern int x[3];", "int x[4];", true},
        {"extern char x[];", "int x[4];", true},
        {"extern int *x;", "char *x;", true},
        {"int x(int);", "int x(long n) { return 0; }", true},
        {"int x(int);", "int x(n) long n; { return 0; }", true},
        {"int x(int, ...);", "int x(int n) { return 0; }", true},
        {"int x();", "long x(int (*f)(int, char *), int n) { return 0; }", true},
        {"int x(void *, int);", "int x(int (**f)(int), long n) { return 0; }", true},
        {"int g(void) { return x(); }", "long x(void) { return 0; }", true},
        {"extern struct s { int a, b; } x;", "struct s { int b, a; } x;", true},
        {"extern struct s { char a; int b; } *x;", "#pragma pack(1)\nstruct s { char a; int b; } *x;", true},
        {"extern const char x[];", "unsigned char x[4];", false},
        {"extern short x;", "volatile int x;", false},
        {"extern unsigned x;", "enum { A } x;", false},
        {"extern double x;", "float x;", false},
        {"extern struct s *x;", "struct s { struct s *next; } *x;", false},
        {"extern union { int a; char b; } x;", "union u { char b; int a; } x;", false},
        {"int x(void *, int);", "int x(int (**f)(int), int n) { return 0; }", false},
        {"long x();", "long x(int (*f)(int, char *), int n) { return 0; }", false},
        {"int x(int);", "int x(c) char c; { return 0; }", false},
        {"int g(void) { x(); return 0; }", "void x(void) {}", false},
        {"extern char x[2] __asm__(\"y\");", "int y;", false},
        {"static char x;", "long x;", false},
        {"#pragma GCC diagnostic ignored \"-Wdeclaration-mismatch\"\nextern char x;", "long x;", false},
    }));
    INFO(declaration << " and " << definition);
    const Sandbox sandbox;
    writeFile("a.c", declaration + "\nint main(void) { return (int)&x; }\n");
    writeFile("b.c", definition);
    REQUIRE(elfcCommand({"-c", "-O0", "b.c"}).status == 0);
    const CommandResult result = elfcCommand({"--emit-ir", "-O0", "-Wno-implicit", "a.c", "b.prg"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Catch::Matches(warns ? "a.c:1:.*\\[-Wdeclaration-mismatch]\nb.c:.*note.*\n" : ""));
}

}  // namespace
}  // namespace elfc::testing
