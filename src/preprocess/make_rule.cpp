// Writes file names so that GNU make reads them back.
#include "preprocess/make_rule.h"

#include <cstdint>
#include <string_view>

#include "support/diagnostics.h"

namespace elfc::preprocess {
namespace {

enum class RuleSide : uint8_t { Target, Prerequisite };

std::string quotedForMake(const std::string& path, RuleSide side) {
    if (path.find_first_of("\n;") != std::string::npos)
        throw BuildError("make cannot read a file name with a line break or a semicolon");
    const std::string_view separators = side == RuleSide::Target ? " \t#:%" : " \t#:|", wildcards = "*?[";
    std::string quoted;
    size_t backslashes = 0;  // those before a separator must be doubled
    for (const char letter : path) {
        if (separators.find(letter) != std::string_view::npos) quoted.append(backslashes + 1, '\\');
        if (wildcards.find(letter) != std::string_view::npos) quoted += '\\';
        quoted += letter == '$' ? "$$" : letter == '=' ? "$(strip =)" : std::string(1, letter);
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted;
}

}  // namespace

std::string targetForMake(const std::filesystem::path& path) {
    return quotedForMake(path.generic_string(), RuleSide::Target);
}

std::string ruleForMake(const std::string& targets, const std::vector<std::filesystem::path>& inputs,
                        const std::vector<std::string>& headers) {
    std::string rule = targets + ":", emptyRules;
    for (const std::filesystem::path& input : inputs)
        if (input != "-") rule += " " + quotedForMake(input.generic_string(), RuleSide::Prerequisite);
    for (const std::string& header : headers) {
        rule += " " + quotedForMake(header, RuleSide::Prerequisite);
        emptyRules += quotedForMake(header, RuleSide::Target) + ":\n";
    }
    return rule + "\n" + emptyRules;
}

}  // namespace elfc::preprocess
