// What the code generator's transformations leave in the listing. tests/programs checks that the results are right.
#include <regex>
#include <sstream>
#include <string>

#include "support/catch.h"
#include "support/command.h"

namespace {

// The instructions of the function `f`, which takes the arguments `a` and `b`, joined by "; ".
std::string codeOfF(const std::string& target, const std::string& source) {
    const elfc::testing::Sandbox sandbox;
    elfc::writeFile("f.c", "#define F __attribute__((noinline)) f\n" + source +
                               "\nvolatile unsigned a, b, r;\n"
                               "int main(void) { for (;;) for (int i = 0; i < 1000; i++) r = f(a, b); }\n");
    const auto result = elfc::testing::elfcCommand({"--target=" + target, "-w", "--listing=-", "-o", "program", "f.c"});
    REQUIRE(result.status == 0);
    std::istringstream lines(result.out);
    const std::regex instruction(R"([0-9a-f]{4}  .{14} *[0-9/]+  (\S+) *(.*))");
    std::string code;
    bool isInF = false;
    for (std::string line; std::getline(lines, line);) {
        std::smatch match;
        if (line.find(" (code, ") != std::string::npos) isInF = line.substr(3, 2) == "f ";
        if (isInF && std::regex_match(line, match, instruction))
            code += match.str(1) + (match.length(2) ? " " : "") + match.str(2) + "; ";
    }
    REQUIRE(!code.empty());
    return code;
}

bool hasCode(const std::string& code, const std::string& pattern) {
    return std::regex_search(code, std::regex(pattern));
}

}  // namespace

TEST_CASE("a shift by a whole byte takes no shift instruction") {
    const std::string source = "unsigned F(unsigned a, unsigned b) { return (a >> 8) + (b << 8); }";
    CHECK_FALSE(hasCode(codeOfF("elfos", source), "sh[lr]"));
    CHECK_FALSE(hasCode(codeOfF("cpm", source), "srl|sla|rr|rl|add hl,hl"));
}

TEST_CASE("a branch on the bit that a shift moves out uses the carry") {
    const std::string source =
        "unsigned F(unsigned a, unsigned b) { if (a & 0x8000) a = (a << 1) ^ b; else a <<= 1; return a; }";
    CHECK(hasCode(codeOfF("elfos", source), "shlc; phi r.; l?b[dn]f"));
    CHECK(hasCode(codeOfF("cpm", source), "add hl,hl; (jr|jp|ret) n?c"));
}

TEST_CASE("an index into a small array sets only the low half of a pointer") {
    const std::string source = "char t[40]; unsigned F(unsigned a, unsigned b) { t[b] = 1; return t[a]; }";
    CHECK_FALSE(hasCode(codeOfF("elfos", source), "adc"));
    CHECK_FALSE(hasCode(codeOfF("cpm", source), "adc|add hl"));
}

TEST_CASE("a walking pointer steps with its load") {
    const std::string source =
        "unsigned F(const char *p, unsigned b) { char sum = 0; while (b--) sum += sum + *p++; return sum; }";
    CHECK(hasCode(codeOfF("elfos", source), "lda r|sex r[^27].*add; .*inc r"));
    CHECK(hasCode(codeOfF("cpm", source), R"(\((hl|de|bc)\).*inc (hl|de|bc))"));
}

TEST_CASE("a hot function returns by token, and has no frame on the stack") {
    const std::string source = "unsigned F(unsigned a, unsigned b) { return a - b; }";
    CHECK(hasCode(codeOfF("elfos", source), "plo r3"));
    CHECK_FALSE(hasCode(codeOfF("cpm", source), "push|pop|sp|ix"));
}

TEST_CASE("a quotient and a remainder share one call") {
    const std::string code = codeOfF("cpm", "unsigned F(unsigned a, unsigned b) { return a / b ^ a % b; }");
    CHECK(hasCode(code, "call"));
    CHECK_FALSE(hasCode(code, "call.*call"));
}

TEST_CASE("a counter in memory skips its upper bytes on the Z80") {
    const std::string source = "long n[2]; unsigned F(unsigned a, unsigned b) { return ++n[b] == n[1]; }";
    CHECK(hasCode(codeOfF("cpm", source), R"(inc \((hl|i[xy]\+\d)\); j[rp] nz)"));
}

TEST_CASE("a word is counted down by its low byte on the Z80") {
    const std::string source =
        "extern volatile unsigned r; unsigned F(unsigned a, unsigned b) { while (a--) r = b; return b; }";
    CHECK(hasCode(codeOfF("cpm", source), "djnz|dec [a-ehl]; j[rp] nz"));
}

TEST_CASE("busy blocks go by the Z80's unrolled routines") {
    const std::string source =
        "#include <string.h>\nunsigned F(char *a, char *b) { memcpy(a, b, 128); memset(b, 1, 200); return 0; }";
    CHECK(hasCode(codeOfF("cpm", source), "call ___copy_rounds.*call ___fill_block"));
}

TEST_CASE("a step of a long in memory passes over the upper bytes") {
    const std::string source = "long n[2]; unsigned F(unsigned a, unsigned b) { return ++n[b] == n[1]; }";
    CHECK(hasCode(codeOfF("elfos", source), R"(adi \$01; str r.; l?bnf)"));
}

TEST_CASE("a row of tests of one byte loads it once") {
    const std::string source =
        "unsigned F(char a, unsigned b) { return a == 'a' || a == 'k' || a == '%' || a == 'z' ? b : 0; }";
    CHECK(hasCode(codeOfF("elfos", source), R"((adi \S+ l?bn?z \S+ ){3})"));
}

TEST_CASE("a parameter that recursion only passes on is not pushed") {
    const std::string source =
        "extern volatile unsigned r;\n"
        "unsigned F(unsigned a, unsigned b) { if (r) { f(0, b); r = 1; f(0, b); r = b; } return 0; }";
    CHECK_FALSE(hasCode(codeOfF("cpm", source), "push"));
}

TEST_CASE("a recursive function makes room for its locals after its early exit") {
    const std::string source =
        "unsigned F(unsigned *a, unsigned b) { if (*a == 9) return b; unsigned own[20];"
        "own[b] = *a; return f(own, b) * f(own + 1, 2); }";
    CHECK(hasCode(codeOfF("cpm", source), "^((?!ld sp).)*cp 0x09.*ld sp"));
}

TEST_CASE("a loop that only moves bytes repeats one instruction on the Z80") {
    const std::string head =
        "char t[999]; unsigned F(unsigned a, unsigned b) { char *p = t + a, *q = t + b; t[b] = 1; while (b--) ";
    CHECK(hasCode(codeOfF("cpm", head + "*p++ = *q++; return t[a]; }"), "ldir"));
    CHECK(hasCode(codeOfF("cpm", head + "*--p = *--q; return t[a]; }"), "lddr"));
}

TEST_CASE("under CP/M a variable lives in the operand of its load") {
    const std::string source = "unsigned last; unsigned F(unsigned a, unsigned b) { b += last; last = a; return b; }";
    CHECK_FALSE(hasCode(codeOfF("cpm", source), R"(ld (hl|de|bc),\()"));
    CHECK(hasCode(codeOfF("barez80", source), R"(ld (hl|de|bc),\(_last\))"));
}

TEST_CASE("a pointer steps with its load although a test comes between") {
    const std::string source = "unsigned F(const char *p, unsigned b) { while (*p) b += b + *p, p++; return b; }";
    CHECK(hasCode(codeOfF("elfos", source), "lda r"));
}

TEST_CASE("on the 1802 a loaded byte is used while it is in D") {
    const std::string source =
        "unsigned t[9], u; unsigned F(unsigned a, unsigned b) { u = a = t[a]; return a < b ? a + 1 : 7; }";
    CHECK_FALSE(hasCode(codeOfF("elfos", source), R"(plo (r.); ldn r.; phi \1; glo \1)"));
}
