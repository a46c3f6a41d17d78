// Input that must be refused, by the same route that the fuzzer takes.
#include <string>

#include "parsers/readers.h"
#include "support/catch.h"

namespace elfc::testing {
namespace {

std::string copiesOf(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) {
        for (const char c : text) result += c == '%' ? std::to_string(i) : std::string(1, c);
    }
    return result;
}

TEST_CASE("A file that would take much time or memory is refused at a limit") {
    const auto checkRefused = [](const char* parser, const std::string& text, const char* cause) {
        const std::string messages = readWithParser(parser, text);
        INFO(text.substr(0, 60) << '\n' << messages.substr(0, 500));
        CHECK(messages.find(cause) != std::string::npos);
    };
    checkRefused("c", std::string((16 << 20) + 1, ' '), "larger than the limit of 16 MB");
    checkRefused("c", "#define A " + std::string(1'000'000, 'a') + "\n#if 0" + copiesOf("+A", 101),
                 "100000000 characters");
    checkRefused("c", copiesOf("#define M% " + std::string(700'000, ';') + "\n", 3), "2000000 tokens");
    checkRefused("c", copiesOf("#line 1\n", 500'001), "limit of 500000");
    checkRefused("c", "typedef int t" + copiesOf(",t", 250'000), "250000 names");
    checkRefused("assembly", "extrn " + copiesOf("e% ", 250'001), "more labels");
    checkRefused("assembly", std::string((16 << 20) + 1, ' '), "larger than the limit of 16 MB");
    checkRefused("assembly", copiesOf(";\n", 1'000'001), "more lines");
    checkRefused("assembly", copiesOf("proc p%\nds 65000\ndb 0\nendp\n", 300), "more bytes");
    checkRefused("assembly", "#define m " + std::string(100'000, '1') + "\n" + copiesOf("#if 0 m\n#endif\n", 700),
                 "more characters");
    checkRefused("assembly", "proc " + std::string(256, 'p'), "longer than the limit of 255");
    checkRefused("assembly", copiesOf(".op \"x\",\"N\",\"00\"\n", 101), "more definitions");
    checkRefused("object", copiesOf("{p\n:ffff 00\n}\n", 500), "more bytes");
    checkRefused("object", copiesOf("{p\n}\n", 100'001), "more procs");
    checkRefused("object", copiesOf(";\n", 2'000'001), "more records");
    checkRefused("object", "XL2\n" + copiesOf("A a size 1 flags 0\n", 100'001), "more procs and areas");
}

TEST_CASE("Each parser names UTF-16") {
    for (const char* parser : {"c", "assembly", "object"})
        CHECK(readWithParser(parser, std::string("\xFF\xFE;\0\n\0", 6)).find("UTF-16") != std::string::npos);
}

TEST_CASE("Fuzzed input cannot include a file from disk") {
    CHECK(readWithParser("c", "#include \"examples/hello.c\"").find("cannot find") != std::string::npos);
    CHECK(readWithParser("c", "#include <stdio.h>").empty());
    CHECK(readWithParser("assembly", "#include Makefile").find("cannot find") != std::string::npos);
}

}  // namespace
}  // namespace elfc::testing
