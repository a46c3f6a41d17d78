// Reads the words and marks of one of the debugger's expressions.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "debug/values.h"

namespace elfc::simulate {

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    [[noreturn]] void refuse() {
        throw CommandError("A syntax error in expression, near `" + std::string(rest()) + "'.");
    }

    std::string_view rest() {
        skip(std::min(text_.find_first_not_of(" \t"), text_.size()));
        return text_;
    }

    void skip(size_t count) { text_.remove_prefix(count); }

    bool accept(std::string_view token) {
        if (!rest().starts_with(token)) return false;
        skip(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) refuse();
    }

    // Empty if none is next. A register's name starts with `$`, and may end with a prime.
    std::string nextName() {
        const bool isRegister = rest().starts_with('$');
        size_t size = isRegister ? 1 : 0;
        while (size < text_.size() && (std::isalnum(static_cast<uint8_t>(text_[size])) || text_[size] == '_')) ++size;
        if (isRegister && text_.substr(size).starts_with('\'')) ++size;
        return std::string(text_.substr(0, size));
    }

    std::string name() {
        std::string word = nextName();
        if (word.empty()) refuse();
        skip(word.size());
        return word;
    }

    // literals.cpp
    DebugValue number(DebugValues& values);
    std::string quoted();  // a string or a character constant, without its quotes and escapes

private:
    std::string_view text_;
};

// Null, with nothing read, if no name of a type is next.
const DebugInfo::Type* readTypeName(Scanner& scanner, DebugValues& values, const DebugValues::Names& names);

}  // namespace elfc::simulate
