// The numbers, characters and strings of the debugger's expressions.
#include <cstdlib>

#include "debug/scanner.h"

namespace elfc::simulate {

DebugValue Scanner::number(DebugValues& values) {
    const std::string digits(rest());
    char* end = nullptr;
    const uint64_t whole = std::strtoull(digits.c_str(), &end, 0);
    if (*end == '.' || *end == 'e' || *end == 'E') {
        const double real = std::strtod(digits.c_str(), &end);
        skip(end - digits.c_str() + (*end == 'f' || *end == 'F' ? 1 : 0));
        return values.floating(real);
    }
    int size = 2;
    bool isUnsigned = false;
    for (; *end && std::string_view("uUlL").find(*end) != std::string_view::npos; ++end) {
        if (*end == 'u' || *end == 'U') {
            isUnsigned = true;
        } else if (size < 8) {
            size *= 2;
        }
    }
    skip(end - digits.c_str());
    const bool mayBeUnsigned = isUnsigned || digits[0] == '0';
    while (size < 8 && whole >> (8 * size - (mayBeUnsigned ? 0 : 1))) size *= 2;
    return values.integer(static_cast<int64_t>(whole), size, !isUnsigned && !(whole >> (8 * size - 1)));
}

std::string Scanner::quoted() {
    const char quote = rest()[0];
    std::string bytes;
    for (skip(1); !text_.starts_with(quote);) {
        if (text_.size() < 2) throw CommandError(std::string("Unmatched ") + quote + " in expression.");
        const bool isEscape = text_[0] == '\\';
        const char letter = text_[isEscape ? 1 : 0];
        if (isEscape && (letter == 'x' || (letter >= '0' && letter <= '7'))) {
            const std::string digits(letter == 'x' ? text_.substr(2, 2) : text_.substr(1, 3));
            char* end = nullptr;
            bytes += static_cast<char>(std::strtol(digits.c_str(), &end, letter == 'x' ? 16 : 8));
            skip((letter == 'x' ? 2 : 1) + (end - digits.c_str()));
            continue;
        }
        const size_t control = isEscape ? kEscapeLetters.find(letter) : std::string_view::npos;
        bytes += control == std::string_view::npos ? letter : kEscapedControls[control];
        skip(isEscape ? 2 : 1);
    }
    skip(1);
    return bytes;
}

}  // namespace elfc::simulate
