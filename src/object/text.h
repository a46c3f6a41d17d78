// Small pieces of text handling that object files and assembly source share.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace elfc::object {

constexpr bool isBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }
constexpr bool isWordCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_'; }
// 36 for a character that is a digit in no base.
constexpr int digitValue(char c) { return isDigit(c) ? c - '0' : isLetter(c) ? toLower(c) - 'a' + 10 : 36; }

inline std::string toLower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = toLower(c);
    return lower;
}

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

// Removes the first word from `text`, along with the blanks around it.
constexpr std::string_view takeWord(std::string_view& text) {
    text = trim(text);
    size_t end = 0;
    while (end < text.size() && !isBlank(text[end])) ++end;
    const std::string_view word = text.substr(0, end);
    text = trim(text.substr(end));
    return word;
}

constexpr std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

inline std::string inQuotes(std::string_view text) { return "'" + std::string(text) + "'"; }

// A file's name as the name of a proc.
inline std::string safeName(std::string_view name) {
    std::string safe(name.substr(name.size() - std::min<size_t>(name.size(), 30)));
    for (char& c : safe)
        if (!isWordCharacter(c) && c != '/' && c != '-' && c != '.') c = '_';
    return safe.empty() ? "_" : safe;
}

// The bytes that a word of `.align` stands for.
constexpr std::string_view alignmentNames[] = {"word", "dword", "qword", "para", "32", "64", "128", "page"};
inline std::optional<int> alignmentNamed(std::string_view word) {
    int alignment = 2;
    for (std::string_view name : alignmentNames) {
        if (toLower(word) == name) return alignment;
        alignment *= 2;
    }
    return std::nullopt;
}

constexpr int roundUp(int value, int alignment) { return (value + alignment - 1) / alignment * alignment; }

}  // namespace elfc::object
