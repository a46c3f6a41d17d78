// Macro expansion, the search for headers, and the text that -E prints.
#include "preprocess/preprocess.h"

#include <filesystem>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.h"

namespace elfc::preprocess {
namespace {

// The output, or the messages if it fails.
std::string preprocessed(const std::string& text, const Options& options = {}, const std::string& name = "test.c") {
    Sources sources;
    std::ostringstream messages;
    Diagnostics diagnostics(sources, messages);
    try {
        return preprocessToText(sources.add(name, text), options, sources, diagnostics);
    } catch (const BuildError& error) {
        return messages.str() + error.what();
    }
}

std::vector<std::string> linesWithTokens(const std::string& output) {
    std::vector<std::string> lines;
    std::istringstream stream(output);
    for (std::string line; std::getline(stream, line);) {
        if (!line.empty() && !line.starts_with("# ")) lines.push_back(line.substr(line.find_first_not_of(' ')));
    }
    return lines;
}

TEST_CASE("In tests/preprocess/expansions, the text before each => expands to the text after it") {
    const std::regex arrow(" *=> (.*)");
    for (const auto& entry : std::filesystem::directory_iterator("tests/preprocess/expansions")) {
        const std::string text = readFile(entry.path());
        std::vector<std::string> expected;
        for (std::sregex_iterator match(text.begin(), text.end(), arrow); match != std::sregex_iterator(); ++match) {
            expected.push_back(match->str(1));
        }
        CHECK(linesWithTokens(preprocessed(std::regex_replace(text, arrow, ""), {}, entry.path().string())) ==
              expected);
    }
}

TEST_CASE("A file reads the same however it was saved") {
    const std::string clean = preprocessed("#define A \\\n1\nA \"\xE9\"\n");
    CHECK(clean == "# 3 \"test.c\"\n1 \"\xE9\"\n");
    CHECK(preprocessed("\xEF\xBB\xBF#define A \\\r\n1\r\nA \"\xE9\"\x1Ajunk") == clean);
    CHECK(preprocessed("#define A \\ \r1\rA \"\xE9\"") == clean);
    CHECK(preprocessed(std::string("\xFF\xFEi\0n\0t\0", 8)).find("UTF-16") != std::string::npos);
}

TEST_CASE("Options define and undefine macros in order, and log expansions") {
    std::ostringstream log;
    Options options;
    options.macros = {{"F(x)", "x + B"}, {"B", "2"}, {"C", ""}, {"C", std::nullopt}};
    options.expansionLog = &log;
    CHECK(linesWithTokens(preprocessed("F(1) C", options)) == std::vector<std::string>{"1 + 2 C"});
    CHECK(log.str() == "Macro F: \"1 + B\"\nMacro B: \"2\"\n");
}

TEST_CASE("A header is read again unless a pragma or a guard says otherwise") {
    const BuiltInFiles headers = {
        {"libc/include/once.h", "#pragma once\nonce"},
        {"libc/include/guard.h", "#ifndef G\n#define G\nguard\n#endif"},
        {"libc/include/else.h", "#ifndef E\n#define E\n#else\nelse\n#endif"},
        {"libc/include/self.h", "#include <self.h>"},
    };
    Options options;
    options.builtInFiles = &headers;
    const std::string all = "#include <ONCE.H>\n#include \"guard.h\"\n#define NAME <else.h>\n#include NAME\n";
    CHECK(linesWithTokens(preprocessed(all + all, options)) == std::vector<std::string>{"once", "guard", "else"});
    CHECK(preprocessed("#include <self.h>", options).find("the limit of 200") != std::string::npos);
}

TEST_CASE("A yielding macro gives way to a declaration of its name") {
    const std::string header = "#pragma elfc yielding on\n#define MIN(a, b) a\n#pragma elfc yielding off\n";
    CHECK(linesWithTokens(preprocessed(header + "2 * MIN(3, 4) int *MIN(int) MIN(1)")).back() ==
          "2 * 3 int *MIN(int) MIN(1)");
}

TEST_CASE("A pragma that may be assembly keeps its text") {
    CHECK(linesWithTokens(preprocessed("#define A 1\n#pragma ldi A ; it's /* kept\n#pragma GCC poison\nA")) ==
          std::vector<std::string>{"#pragma ldi A ; it's /* kept", "1"});
}

}  // namespace
}  // namespace elfc::preprocess
