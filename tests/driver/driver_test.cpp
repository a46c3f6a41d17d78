// The elfc command as users meet it: options, files, objects and libraries.
#include <chrono>
#include <cstdlib>
#include <set>

#include "driver/command/options.h"
#include "support/catch.h"
#include "support/command.h"

namespace elfc::testing {
namespace {

using Arguments = std::vector<std::string>;
using Names = std::set<std::string>;

constexpr std::string_view helloSource = "#include <stdio.h>\nint main(void) { puts(\"hello\"); return 0; }\n";
constexpr std::string_view callerSource =
    "#include <stdio.h>\nint scale(int, long *);\n"
    "int main(void) { long total = 70000; int n = scale(7, &total); printf(\"%d %ld\\n\", n, total); return 0; }\n";
constexpr std::string_view scaleSource =
    "static int factors[] = {3, 5};\n"
    "int scale(int n, long *total) { *total = *total * n / factors[n & 1]; return n * factors[0]++; }\n";
constexpr std::string_view scaledOutput = "21 98000\n";

std::string succeed(const Arguments& arguments, const std::string& input = "") {
    const CommandResult result = elfcCommand(arguments, input);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

Names filesHere() {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator(".")) names.insert(entry.path().filename().string());
    return names;
}

void checkRefused(const Arguments& arguments, const std::string& cause) {
    const Names before = filesHere();
    const CommandResult result = elfcCommand(arguments);
    INFO("expected " << cause << "\nbut got " << result.err);
    CHECK(result.status == 1);
    CHECK(result.err.find(cause) != std::string::npos);
    CHECK(filesHere() == before);
}

// An object's records, without the notes that only compiled code has.
std::string withoutIr(const std::string& object) {
    std::istringstream lines(object);
    std::string records;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(";:") && !line.starts_with(";elfc payload") && line != ";elfc private")
            records += line + '\n';
    }
    return records;
}

void copyExecutable(const Sandbox& sandbox) {
    const char* path = std::getenv("ELFC");
    std::filesystem::copy_file(sandbox.project / (path ? path : "build/elfc"), "elfc");
}

std::string eachTarget() { return GENERATE("--target=elfos", "--target=cpm"); }

TEST_CASE("Options have both ElfC's spellings and those of cc") {
    const driver::Options options =
        driver::parseOptions({"-vo", "out", "a.c", "-D", "EMPTY", "-DONE", "-DX=2", "-I", "src", "-Ilibc", "-Lbench"});
    CHECK(options.goal == driver::Goal::Program);
    CHECK(options.isVerbose);
    CHECK(options.output == "out");
    REQUIRE(options.macros.size() == 3);
    CHECK(options.macros[0].value == "");
    CHECK(options.macros[1].value == "1");
    CHECK(options.macros[2].value == "2");
    CHECK(options.includePaths == std::vector<std::filesystem::path>{"src", "libc"});
    CHECK(options.libraryPaths == std::vector<std::filesystem::path>{"bench"});
    CHECK_FALSE(options.warnings.hidesAll);

    CHECK(driver::parseOptions({"-I", "a.c"}).warnings.hidesAll);
    CHECK(driver::parseOptions({"-Lv", "a.c"}).makesLibraryProcedure);
    CHECK(driver::parseOptions({"-L", "-S", "a.c"}).goal == driver::Goal::Assembly);
    CHECK(driver::parseOptions({"-MN", "a.c"}).librarySet == driver::LibrarySet::None);
    CHECK(driver::parseOptions({"-d", "gsym", "a.c"}).goal == driver::Goal::Check);
}

TEST_CASE("A wrong command line is refused with its cause") {
    const Sandbox sandbox;
    writeFile("a.c", helloSource);
    writeFile("notes.txt", "");
    checkRefused({}, "no input file");
    checkRefused({"--taget=cpm", "a.c"}, "did you mean '--target='");
    checkRefused({"-run", "a.c"}, "did you mean '--run'");
    checkRefused({"--clock=5", "a.c"}, "did you mean '--clock-khz='");
    checkRefused({"--target=cmp", "a.c"}, "cpm");
    checkRefused({"a.c", "-o"}, "-o needs a value");
    checkRefused({"--run", "--max-cycles=lots", "a.c"}, "'lots' is not a positive whole number");
    checkRefused({"-d", "?", "a.c"}, "gsym");
    checkRefused({"-c", "a.c", "a.c", "-o", "a.prg"}, "-o names one file");
    checkRefused({"missing.c"}, "missing.c");
    checkRefused({"a.c", "notes.txt"}, "'notes.txt' is not a");
    checkRefused({"a.c", "-lmissing"}, "cannot find the library 'missing.lib'");
}

TEST_CASE("A build leaves its one output, the same each time, and it runs") {
    const Sandbox sandbox;
    writeFile("hello.c", helloSource);
    const auto [target, program] = GENERATE(table<std::string, std::string>({{"elfos", "hello.elfos"},
                                                                             {"cpm", "hello.com"},
                                                                             {"bare1802", "hello.bin"},
                                                                             {"barez80", "hello.bin"},
                                                                             {"msx", "hello.rom"}}));
    succeed({"--target=" + target, "hello.c"});
    CHECK(filesHere() == Names{"hello.c", program});
    CHECK(succeed({"--target=" + target, "hello.c", "-o", "-"}) == readFile(program));
    CHECK(succeed({"--target=" + target, "--run", program}) == "hello\n");
}

TEST_CASE("No output replaces an input, and a failed build writes nothing") {
    const Sandbox sandbox;
    writeFile("a.h", "#define STATUS 0\n");
    writeFile("a.c", "#include \"a.h\"\nint main(void) { return STATUS; }\n");
    writeFile("bad.c", "int f(void) { return 1 +; }\n");
    writeFile("undefined.c", "int g(void);\nint main(void) { return g(); }\n");
    writeFile("large.c", "volatile char a[30000], b[30000];\nint main(void) { return a[1] + b[2]; }\n");
    writeFile("a.inc", "; shared by assembly files\n");
    writeFile("b.asm", "#include a.inc\n");
    checkRefused({"-c", "b.asm", "-o", "a.inc"}, "would overwrite an input");
    checkRefused({"a.c", "b.asm", "--map=a.inc"}, "would overwrite an input");
    checkRefused({"a.c", "-o", "./a.c"}, "would overwrite an input");
    checkRefused({"-E", "a.c", "-o", "a.h"}, "would overwrite an input");
    checkRefused({"a.c", "--map=a.h"}, "would overwrite an input");
    checkRefused({"-o", "bad.c", "a.c"}, "has the name of a C source");
    checkRefused({"a.c", "--map=a.elfos"}, "two outputs");
    checkRefused({"a.c", "--map=missing/a.map"}, "cannot write");
    checkRefused({"-c", "a.c", "bad.c"}, "bad.c:1:25: error");
    checkRefused({"-t", "bad.c"}, "bad.c:1:25: error");
    checkRefused({"undefined.c"}, "undefined.c:2:");
    checkRefused({"a.c", "undefined.c"}, "main");
    checkRefused({"-L", "a.c"}, "public function 'a'");
    checkRefused({"large.c"}, "memory");
}

TEST_CASE("No output replaces an input, or another output, through a link") {
    const Sandbox sandbox;
    writeFile("a.c", helloSource);
    std::filesystem::create_symlink("a.c", "soft");
    std::filesystem::create_hard_link("a.c", "hard");
    for (const std::string link : {"soft", "hard"}) {
        checkRefused({"a.c", "-o", link}, "would overwrite an input");
        checkRefused({"a.c", "--map=" + link}, "would overwrite an input");
        checkRefused({"a.c", "--listing=" + link}, "would overwrite an input");
    }
    std::filesystem::create_symlink("a.c", "a.d");
    checkRefused({"-c", "-MD", "a.c"}, "would overwrite an input");
    std::filesystem::create_directory_symlink(".", "here");
    checkRefused({"a.c", "--map=here/a.elfos"}, "two outputs");
    CHECK(readFile("a.c") == helloSource);
}

TEST_CASE(
    "A build that runs out of room, or is killed as it writes, keeps the earlier output and leaves nothing else") {
    const Sandbox sandbox;
    copyExecutable(sandbox);
    writeFile("a.c", "volatile char table[4000] = {[3999] = 1};\nint main(void) { return table[5]; }\n");
    writeFile("a.elfos", "earlier");
    writeFile("errors", "");
    const Names before = filesHere();
    // Past `ulimit -f` a write raises a signal that ends the process, or fails if that signal is ignored.
    const bool isKilled = GENERATE(false, true);
    const std::string ignoring = isKilled ? "" : "trap '' XFSZ; ";
    CHECK(std::system((ignoring + "exec 2> errors; ulimit -c 0; ulimit -f 1; ./elfc a.c").c_str()) != 0);
    CHECK((isKilled || readFile("errors").find("cannot write 'a.elfos'") != std::string::npos));
    CHECK(readFile("a.elfos") == "earlier");
    CHECK(filesHere() == before);
}

TEST_CASE("Input without an end is refused at a limit") {
    const Sandbox sandbox;
    writeFile("self.c", "#include \"self.c\"\n");
    checkRefused({"self.c"}, "the limit of 200");
    writeFile("self.asm", "#include self.asm\n#include self.asm\n");
    checkRefused({"self.asm"}, "the limit of 64");
    writeFile("empty.h", "");
    std::string includes;
    for (int i = 0; i <= 20'000; ++i) includes += "#include \"empty.h\"\n";
    writeFile("many.c", includes);
    checkRefused({"many.c"}, "20000 files");
    writeFile("many.asm", includes);
    checkRefused({"many.asm"}, "the limit of 10000");
    CHECK(elfcCommand({"-t", "-"}, std::string(17 << 20, ' ')).err.find("limit of 16 MB") != std::string::npos);
}

TEST_CASE("A library that Windows joined links like a clean one") {
    const Sandbox sandbox;
    writeFile("caller.c", callerSource);
    writeFile("scale.c", scaleSource);
    writeFile("other.c", "int other(void) { return 1; }\n");
    succeed({"-L", "other.c", "scale.c"});
    std::string library;
    for (const char* object : {"other.prg", "scale.prg"}) {
        library += "\xEF\xBB\xBF";
        for (const char c : readFile(object)) library += c == '\n' ? "\r\n" : std::string(1, c);
        library += '\x1A';
    }
    writeFile("My Parts.v2.LIB", library);
    succeed({"caller.c", "My Parts.v2.LIB", "-o", "joined"});
    succeed({"caller.c", "scale.prg", "-o", "clean"});
    CHECK(readFile("joined") == readFile("clean"));
}

TEST_CASE("A source as people save it builds the same program") {
    const Sandbox sandbox;
    writeFile("clean.c", helloSource);
    writeFile("My Program.v2.C",
              "\xEF\xBB\xBF#include <stdio.h>\r\n/* caf\xE9 */\r\nint main(void) { puts(\"hello\"); return 0; }\x1A");
    succeed({"clean.c"});
    succeed({"My Program.v2.C"});
    CHECK(readFile("My Program.v2.elfos") == readFile("clean.elfos"));
    succeed({"-S", "My Program.v2.C"});
    CHECK(succeed({"--run", "My Program.v2.asm"}) == "hello\n");
}

TEST_CASE("Objects that carry their IR give the same program as their sources") {
    const Sandbox sandbox;
    const std::string target = eachTarget();
    writeFile("caller.c", callerSource);
    writeFile("scale.c", scaleSource);
    succeed({target, "-c", "caller.c", "scale.c"});
    CHECK(succeed({target, "--run", "caller.prg", "scale.prg"}) == scaledOutput);
    CHECK(succeed({target, "caller.prg", "scale.prg", "-o", "-"}) ==
          succeed({target, "caller.c", "scale.c", "-o", "-"}));
}

TEST_CASE("Assembling the text of -S gives the code of -c, and it links with C either way round") {
    const Sandbox sandbox;
    const std::string target = eachTarget();
    writeFile("caller.c", callerSource);
    writeFile("scale.c", scaleSource);
    succeed({target, "-S", "caller.c", "scale.c"});
    for (const std::string name : {"caller", "scale"}) {
        CHECK(withoutIr(succeed({target, "-c", name + ".asm", "-o", "-"})) ==
              withoutIr(succeed({target, "-c", name + ".c", "-o", "-"})));
    }
    CHECK(succeed({target, "--run", "caller.c", "scale.asm"}) == scaledOutput);
    CHECK(succeed({target, "--run", "caller.asm", "scale.c"}) == scaledOutput);
    CHECK(succeed({target, "--run", "caller.asm", "scale.asm"}) == scaledOutput);
    checkRefused({target, "caller.c", "scale.c", "scale.asm"}, "'scale' is also defined in scale.asm");
}

std::string boundaryFile(const Sandbox& sandbox, const std::string& name) {
    return (sandbox.project / "tests/driver/boundary" / name).string();
}

TEST_CASE("Text that -S writes gets a long from ftell") {
    const Sandbox sandbox;
    const std::string target = eachTarget();
    writeFile(
        "a.c",
        "#include <stdio.h>\nint main(void) { FILE *f = tmpfile(); fputs(\"abc\", f); printf(\"%ld\", ftell(f)); }\n");
    succeed({target, "-S", "a.c", "-o", "a.asm"});
    CHECK(succeed({target, "--run", "a.asm"}) == "3");
}

TEST_CASE("Every kind of value crosses between objects that are linked by their bytes") {
    const Sandbox sandbox;
    const std::string expected = readFile(boundaryFile(sandbox, "expected.out"));
    const std::string target = eachTarget();
    for (const std::string level : {"-O0", "-O2"}) {
        INFO(target << ' ' << level);
        const std::string caller = boundaryFile(sandbox, "caller.c");
        const std::string callee = boundaryFile(sandbox, "callee.c");
        succeed({target, level, "--verify", "-S", caller, "-o", "caller.asm"});
        succeed({target, level, "--verify", "-S", callee, "-o", "callee.asm"});
        CHECK(succeed({target, level, "--run", caller, "callee.asm"}) == expected);
        CHECK(succeed({target, level, "--run", "caller.asm", callee}) == expected);
        CHECK(succeed({target, level, "--run", "caller.asm", "callee.asm"}) == expected);
    }
}

TEST_CASE("Hand-written assembly calls C and is called by it") {
    const Sandbox sandbox;
    for (const std::string target : {"elfos", "cpm"}) {
        INFO(target);
        CHECK(succeed({"--target=" + target, "--run", boundaryFile(sandbox, "mixed.c"),
                       boundaryFile(sandbox, target + ".asm")}) == "10 131073 from assembly 77\n");
    }
}

TEST_CASE("An object for Link/02 imports only what ElfC has, and names its libraries") {
    const Sandbox sandbox;
    succeed({"-c", boundaryFile(sandbox, "caller.c"), "-o", "caller.prg"});
    const std::string caller = readFile("caller.prg");
    for (const std::string name : {"Cputchar", "Cftell", "Cstrtol", "Clongjmp", "C__"}) {
        for (const char record : {'?', '/', '\\'})
            CHECK(caller.find(std::string{'\n', record} + name) == std::string::npos);
    }
    CHECK(caller.find("Cfputc") != std::string::npos);
    writeFile("place.c", "#include <stdio.h>\nlong place(FILE *f) { return ftell(f); }\n");
    const std::string place = succeed({"-c", "place.c", "-o", "-"});
    CHECK(place.find("Cfgetpos") != std::string::npos);
    CHECK(place.find("Cftell") == std::string::npos);
    succeed({"-c", boundaryFile(sandbox, "callee.c"), "-o", "callee.prg"});
    CHECK(readFile("callee.prg").find(".library string.lib") != std::string::npos);
    writeFile("strcat.c", "#include <string.h>\nchar *strcat(char *a, const char *b) { return strcpy(a, b); }\n");
    CHECK(succeed({"-L", "strcat.c", "-o", "-"}).find(".library") == std::string::npos);
}

TEST_CASE("A library is its procedures joined, and is named in any of three ways") {
    const Sandbox sandbox;
    const std::string target = eachTarget();
    writeFile("caller.c", callerSource);
    writeFile("pragma.c", "#pragma .link .library my.lib\n" + std::string(callerSource));
    writeFile("scale.c", scaleSource);
    writeFile("unused.c", "int missing(void);\nint unused(void) { return missing(); }\n");
    succeed({target, "-L", "scale.c", "unused.c"});
    std::string library = readFile("unused.prg") + readFile("scale.prg");
    if (GENERATE(false, true)) library = withoutIr(library);
    std::filesystem::create_directory("libs");
    writeFile("libs/my.lib", library);
    CHECK(succeed({target, "--run", "caller.c", "libs/my.lib"}) == scaledOutput);
    CHECK(succeed({target, "--run", "caller.c", "-Llibs", "-lmy"}) == scaledOutput);
    CHECK(succeed({target, "--run", "pragma.c", "-Llibs"}) == scaledOutput);
    checkRefused({target, "pragma.c"}, "pragma.c: error: cannot find the library 'my.lib'");
}

TEST_CASE("A definition in the user's library wins over the built-in one") {
    const Sandbox sandbox;
    writeFile("atoi.c", "int atoi(const char *text) { return text[0]; }\n");
    writeFile("a.c", "#include <stdlib.h>\nint main(void) { return atoi(\"7\"); }\n");
    succeed({"-L", "atoi.c"});
    writeFile("my.lib", GENERATE(false, true) ? withoutIr(readFile("atoi.prg")) : readFile("atoi.prg"));
    CHECK(elfcCommand({"--run", "a.c"}).status == 7);
    CHECK(elfcCommand({"--run", "a.c", "my.lib"}).status == '7');
}

TEST_CASE("An object for the other CPU, or a damaged one, is refused") {
    const Sandbox sandbox;
    writeFile("hello.c", helloSource);
    succeed({"--target=cpm", "-c", "hello.c"});
    checkRefused({"hello.prg"}, "hello.prg: error: it holds code for the Z80");
    writeFile("damaged.prg", ".big\n{Cmain\n:0000 d5 zz\n");
    checkRefused({"damaged.prg"}, "damaged.prg:3");
}

TEST_CASE("A program of assembly alone keeps its own addresses") {
    const Sandbox sandbox;
    writeFile("a.asm", " org $2000\nstart: ldi 42\n sep r5\n end start\n");
    CHECK(succeed({"a.asm", "-o", "-"}) == std::string("\x20\x00\x00\x03\x20\x00\xF8\x2A\xD5", 9));
    CHECK(elfcCommand({"--run", "a.asm"}).status == 42);
}

TEST_CASE("-MD lists each object's own headers") {
    const Sandbox sandbox;
    writeFile("my header.h", "#include <stdio.h>\n");
    writeFile("a.c", "#include \"my header.h\"\nint a;\n");
    writeFile("b.c", "int b;\n");
    writeFile("c.inc", "; shared by assembly files\n");
    writeFile("c.asm", "#include c.inc\n#include c.inc\n");
    succeed({"-c", "-MD", "a.c", "b.c", "c.asm"});
    CHECK(readFile("c.d") == "c.prg: c.asm c.inc\nc.inc:\n");
    CHECK(readFile("a.d") == "a.prg: a.c my\\ header.h\nmy\\ header.h:\n");
    CHECK(readFile("b.d") == "b.prg: b.c\n");
}

TEST_CASE("-MM prints the rules and builds nothing") {
    const Sandbox sandbox;
    writeFile("a.h", "#include <stdio.h>\n");
    writeFile("a.c", "#include \"a.h\"\nint main(void) {}\n");
    writeFile("b.asm", " nop\n");
    const Names before = filesHere();
    CHECK(succeed({"-MM", "a.c", "b.asm"}) == "a.prg a.o: a.c a.h\na.h:\nb.prg b.o: b.asm\n");
    CHECK(filesHere() == before);
    checkRefused({"-MM", "a.prg"}, "is not a .c or .asm file");
}

TEST_CASE("No option of cc is taken for a cluster of ElfC's") {
    CHECK(succeed({"-E", "-P", "-"}, "#define N 6\nint n = N;\n") == "int n = 6;\n");
    CHECK(driver::parseOptions({"-L", "src", "a.c"}).libraryPaths == std::vector<std::filesystem::path>{"src"});
    for (const char* option : {"-MMP", "-cMM", "-MV", "-MG"}) checkRefused({option, "a.c"}, "unknown option");
}

TEST_CASE("make reads the odd names that -MD writes") {
    const std::string header = GENERATE("a b", "a#b", "a$b", "a:b", "a%b", "a=b", "a[1]", "a*", "a|b", "a\\ b");
    INFO(header);
    const Sandbox sandbox;
    const auto isUpToDate = [] { return std::system("MAKEFLAGS= make -q m.prg") == 0; };
    writeFile(header, "int x;\n");
    writeFile("m.c", "#include \"" + header + "\"\n");
    writeFile("Makefile", "m.prg: ; @touch $@\ninclude m.d\n");
    succeed({"-c", "-MD", "m.c"});
    CHECK(isUpToDate());
    std::filesystem::last_write_time(header, std::filesystem::last_write_time("m.prg") + std::chrono::milliseconds(1));
    CHECK_FALSE(isUpToDate());
    std::filesystem::remove(header);
    CHECK(std::system("MAKEFLAGS= make -s m.prg") == 0);
}

TEST_CASE("Standard input is preprocessed or compiled to standard output") {
    CHECK(succeed({"-E", "-DN=6*7", "-"}, "int n = N;\n").find("int n = 6*7;") != std::string::npos);
    CHECK(succeed({"-"}, "int answer(void) { return 42; }\n").find("Canswer") != std::string::npos);
}

TEST_CASE("A run reports its cycles, and stops at a limit") {
    const Sandbox sandbox;
    writeFile("hello.c", helloSource);
    writeFile("loop.c", "int main(void) { for (;;) {} }\n");
    CHECK(elfcCommand({"--run", "--stats", "hello.c"}).err.starts_with("cycles="));
    CHECK(elfcCommand({"--run", "--max-cycles=1000", "loop.c"}).status == simulate::Outcome::kFaultStatus);
    CHECK(succeed({"--interpret", "hello.c"}) == "hello\n");
    CHECK(filesHere() == Names{"hello.c", "loop.c"});
}

TEST_CASE("The map names what was linked, and the listing shows the source") {
    const Sandbox sandbox;
    writeFile("a.c", "volatile int counter;\nint main(void) {\n    counter += 300;\n    return 0;\n}\n");
    succeed({eachTarget(), "a.c", "--map=a.map", "--listing=a.lst"});
    CHECK(readFile("a.map").find("counter") != std::string::npos);
    CHECK(readFile("a.lst").find("counter += 300;") != std::string::npos);
}

TEST_CASE("A bare board takes its settings from a board file, the program and the command line, in that order") {
    const Sandbox sandbox;
    const std::string target = GENERATE("--target=bare1802", "--target=barez80");
    writeFile("my.board", "# A small ROM.\r\nCRT_ROM_SIZE = 0x800\r\nCRT_ORG_DATA = 0x4000\r\n");
    writeFile("hello.c", helloSource);
    writeFile("pragma.c", "#pragma output CRT_ROM_SIZE = 0x1000\n" + std::string(helloSource));
    CHECK(succeed({target, "--board=my.board", "hello.c", "-o", "-"}).size() == 0x800);
    CHECK(succeed({target, "--board=my.board", "pragma.c", "-o", "-"}).size() == 0x1000);
    CHECK(succeed({target, "-pragma-define:CRT_ROM_SIZE=8192", "pragma.c", "-o", "-"}).size() == 8192);
    CHECK(succeed({target, "--board=my.board", "--run", "hello.c", "-o", "hello.hex"}) == "hello\n");
    CHECK(readFile("hello.hex").find(":00000001FF") != std::string::npos);
    checkRefused({target, "-pragma-define:CRT_ORG_COD=0", "hello.c"}, "did you mean 'CRT_ORG_CODE'");
}

TEST_CASE("The executable works when it is copied alone to an empty folder") {
    const Sandbox sandbox;
    copyExecutable(sandbox);
    writeFile("hello.c", helloSource);
    CHECK(std::system("./elfc hello.c && ./elfc --run hello.elfos > out.txt") == 0);
    CHECK(readFile("out.txt") == "hello\n");
}

TEST_CASE("The library example builds with its Makefile") {
    const Sandbox sandbox;
    std::filesystem::copy(sandbox.project / "examples/cstime", ".");
    copyExecutable(sandbox);
    REQUIRE(std::system("MAKEFLAGS= make -s -B ELFC=./elfc") == 0);
    CHECK(succeed({"--run", "now.elfos"}) == "Sat Mar 14 15:09:26 2026\nGood afternoon.\n");
}

TEST_CASE("The file utility example counts a file") {
    const Sandbox sandbox;
    writeFile("poem.txt", "one two\n three\n");
    const std::string source = (sandbox.project / "examples/wc.c").string();
    CHECK(succeed({eachTarget(), "--run", source, "--", "poem.txt"}).starts_with("      2       3      15 "));
}

}  // namespace
}  // namespace elfc::testing
