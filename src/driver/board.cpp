// Reads a board file.
#include "driver/board.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <iterator>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>

#include "support/diagnostics.h"
#include "systems/table.h"

namespace elfc::driver {
namespace {

// A web page has spaces that only look like those of a keyboard. They come in UTF-8, or the first in Latin-1.
std::string withPlainSpaces(std::string_view line) {
    static constexpr std::string_view spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200B", "\u202F"};
    std::string plain;
    while (!line.empty()) {
        const auto space = std::ranges::find_if(spaces, [&](std::string_view each) { return line.starts_with(each); });
        const bool isUtf8Space = space != std::end(spaces);
        const bool mayContinueLetter = !plain.empty() && static_cast<uint8_t>(plain.back()) > 0x7F;
        plain += isUtf8Space || (line[0] == '\xA0' && !mayContinueLetter) ? ' ' : line[0];
        line.remove_prefix(isUtf8Space ? space->size() : 1);
    }
    return plain;
}

// Without its comment, and without the quotes around its value. The name is empty if the line says nothing.
systems::SettingOption settingOnLine(const std::string& line, const Place& place) {
    static constexpr std::pair<std::string_view, std::string_view> quotes[] = {
        {"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}};
    const std::string beforeComment = line.substr(0, line.find('#'));
    systems::SettingOption option = systems::parseSetting(beforeComment);
    if (option.name.empty()) return option;
    if (option.value.empty()) throw BuildError(option.name + " has no value", place);
    for (const auto& [opening, closing] : quotes) {
        if (!option.value.starts_with(opening)) continue;
        const size_t begin = beforeComment.rfind(option.value) + opening.size(), end = line.find(closing, begin);
        if (end == std::string::npos)
            throw BuildError("the value of " + option.name + " lacks its closing quote", place);
        const size_t next = line.find_first_not_of(" \t", end + closing.size());
        if (next != std::string::npos && line[next] != '#')
            throw BuildError("text follows the closing quote; a line has one value", place);
        return {option.name, line.substr(begin, end - begin)};
    }
    return option;
}

std::filesystem::path driverNamed(std::string name, const std::filesystem::path& folder, const Place& place) {
    std::ranges::replace(name, '\\', '/');
    std::filesystem::path path = folder / name;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw BuildError("there is no driver '" + path.string() + "'", place);
    return path;
}

}  // namespace

Board readBoard(const std::filesystem::path& path, const BuiltInFiles& builtInFiles, Sources& sources) {
    const auto builtIn = builtInFiles.find("boards/" + path.string());
    std::error_code ignored;
    const bool isBuiltIn = builtIn != builtInFiles.end() && !std::filesystem::is_regular_file(path, ignored);
    std::istringstream lines(
        sources.add(path.string(), isBuiltIn ? std::string(builtIn->second) : readFile(path)).text);
    Board board;
    Place place{path.string(), 0, 1};
    for (std::string line; std::getline(lines, line);) {
        ++place.line;
        systems::SettingOption option = settingOnLine(withPlainSpaces(line), place);
        std::string key = option.name;
        for (char& letter : key) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
        if (key == "target") {
            try {
                board.target = systems::systemNamed(option.value).name;
            } catch (const BuildError& error) {
                throw BuildError(error.what(), place);
            }
        } else if (key == "cpu") {
            board.cpu = option.value;
        } else if (key == "reserve") {
            std::erase(option.value, ' ');
            board.reserved.push_back(option.value);
        } else if (key == "driver") {
            board.drivers.push_back(driverNamed(option.value, path.parent_path(), place));
        } else if (!key.empty()) {
            board.settings.push_back({std::move(option), place});
        }
    }
    return board;
}

}  // namespace elfc::driver
