#include "driver/command/cc_options.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "preprocess/make_rule.h"
#include "support/warnings.h"

namespace elfc::driver {
namespace {

// They ask for what elfc always does, or only tune another compiler's optimiser and messages.
// clang-format off
constexpr auto idleOptions = std::to_array<std::string_view>({
    "-MP", "-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-ggdb3", "-pipe", "-static", "-ansi", "-pedantic",
    "-pedantic-errors", "-flto", "-fwrapv", "-fno-common", "-fstrict-aliasing", "-fno-strict-aliasing",
    "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-Wl,--start-group", "-Wl,--end-group",
    "-fomit-frame-pointer", "-fno-omit-frame-pointer", "-fno-stack-protector",
});
// clang-format on

// -Wa, -Wl and -Wp pass options to other stages.
bool isWarningOption(const std::string& word) {
    const bool namesStage = word.size() == 3 || (word.size() > 3 && word[3] == '-');
    return word.starts_with("-W") && word.find(',') == std::string::npos && !namesStage;
}

std::optional<FileKind> languageNamed(const std::string& name) {
    if (name == "c" || name == "cpp-output") return FileKind::C;
    if (name == "assembler") return FileKind::Assembly;
    if (name == "none") return std::nullopt;
    throw BuildError("-x takes c, assembler or none, not '" + name + "'");
}

}  // namespace

bool CcOptionParser::parse(const std::string& word, const std::function<std::string()>& takeValue) {
    if (!isWarningOption(word)) return parseFlag(word) || parseWithValue(word, takeValue);
    applyWarningOption(word.substr(2), options_.warnings);
    options_.warningWords.push_back(word);
    return true;
}

bool CcOptionParser::parseFlag(const std::string& word) {
    if (word == "-MD" || word == "-MMD") {
        options_.dependencies.areWritten = true;
        options_.dependencies.listSystemHeaders = word == "-MD";
    } else if (word == "-fdiagnostics-color" || word == "-fdiagnostics-color=always" || word == "-fcolor-diagnostics") {
        options_.colour = Colour::On;
    } else if (word == "-fno-diagnostics-color" || word == "-fdiagnostics-color=never" ||
               word == "-fno-color-diagnostics") {
        options_.colour = Colour::Off;
    } else if (word == "-fdiagnostics-color=auto") {
        options_.colour = automaticColour_;
    } else {
        return std::ranges::count(idleOptions, word) != 0;
    }
    return true;
}

bool CcOptionParser::parseWithValue(const std::string& word, const std::function<std::string()>& takeValue) {
    std::string value;
    // The value is the rest of the word, or else the next one.
    const auto is = [&](std::string_view name) {
        if (!word.starts_with(name)) return false;
        value = word == name ? takeValue() : word.substr(name.size());
        if (value.empty()) throw BuildError("the option " + word + " needs a value");
        return true;
    };
    std::string& targets = options_.dependencies.targets;
    if (is("-MF")) {
        options_.dependencies.file = value;
    } else if (is("-MT")) {
        targets += (targets.empty() ? "" : " ") + value;
    } else if (is("-MQ")) {
        targets += (targets.empty() ? "" : " ") + preprocess::targetForMake(value);
    } else if (is("-include")) {
        options_.forcedIncludes.push_back(value);
    } else if (is("-isystem")) {
        options_.systemIncludePaths.emplace_back(value);
    } else if (is("-x")) {
        language_ = languageNamed(value);
    } else {
        return false;
    }
    return true;
}

}  // namespace elfc::driver
