// SDCC's pragmas; see docs/porting.md.
#include <algorithm>
#include <string_view>

#include "parse/parser.h"
#include "preprocess/literals.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

// They steer SDCC's optimiser or its other ports.
constexpr std::string_view idleSdccPragmas[] = {
    "nogcse",         "noinduction",   "noinvariant",       "noloopreverse", "nooverlay",
    "nojtbound",      "stackauto",     "exclude",           "noiv",          "max_allocs_per_node",
    "opt_code_speed", "opt_code_size", "opt_code_balanced",
};

}  // namespace

bool Parser::acceptSdccPragma(const Token& pragma) {
    const std::string_view text = pragma.text;
    const std::string word(text.begin(), std::find_if_not(text.begin(), text.end(), preprocess::isWordCharacter));
    if (text.starts_with(word + ":")) return false;  // a label of assembly
    const auto argument = [&] {
        const std::vector<Token> words =
            preprocess::Lexer(std::string(text), pragma.location, preprocessor_.names(), diagnostics_).tokensOfLine();
        return words.size() > 1 ? words[1] : Token();
    };
    SdccSettings& settings = operators_.sdcc;
    if (word == "save") {
        savedSdccSettings_.push_back(settings);
    } else if (word == "restore") {
        if (savedSdccSettings_.empty()) {
            diagnostics_.warning(Warning::IgnoredPragmas, pragma.location, "'#pragma restore' has no '#pragma save'");
            return true;
        }
        settings = savedSdccSettings_.back();
        savedSdccSettings_.pop_back();
    } else if (word == "disable_warning") {
        const Token number = argument();
        if (number.is(TokenKind::Number)) settings.disable(preprocess::integerLiteral(number, diagnostics_).value);
    } else if (word == "less_pedantic") {
        settings.beLessPedantic();
    } else if (word.starts_with("std_c") || word.starts_with("std_sdcc")) {
        settings.promotesCasts = word.starts_with("std_c");
    } else if (word == "portmode") {
        // The choice of instructions goes with the CPU.
        if (argument().text.ends_with("180") && !preprocessor_.macros().find(preprocessor_.names().get("__Z180__")))
            diagnostics_.error(pragma.location, "the Z180's ports need --cpu=z180");
    } else if (word == "callee_saves" || word == "bank") {
        diagnostics_.error(pragma.location, "'#pragma " + word + "' is not supported");
    } else {
        return std::ranges::count(idleSdccPragmas, word) != 0;
    }
    return true;
}

}  // namespace elfc::parse
