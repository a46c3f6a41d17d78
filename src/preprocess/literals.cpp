// Decodes numbers, escapes and character encodings.
#include "preprocess/literals.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "preprocess/lexer.h"
#include "support/warnings.h"

namespace elfc::preprocess {
namespace {

constexpr unsigned notADigit = 99;
constexpr uint32_t lastCodePoint = 0x10FFFF;

unsigned digitValue(char c) {
    if (isDigit(c)) return c - '0';
    const int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : notADigit;
}

bool hasRadixPrefix(std::string_view number, char letter) {
    return number.size() > 2 && number[0] == '0' && (number[1] | 0x20) == letter;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

void reportBadNumber(const Token& token, Diagnostics& diagnostics) {
    diagnostics.error(token.location, "'" + std::string(token.text) + "' is not a valid number");
}

class LiteralDecoder {
public:
    LiteralDecoder(const Token& literal, int size, Diagnostics& diagnostics)
        : text_(literal.text), where_(literal.location), size_(size), diagnostics_(diagnostics) {
        text_.remove_prefix(text_.find_first_of("'\"") + 1);
        text_.remove_suffix(1);
    }

    std::vector<uint32_t> decode() {
        while (!text_.empty()) {
            if (consume(text_, "\\")) {
                escape();
            } else if (size_ == 1) {
                units_.push_back(takeByte());
            } else {
                addCodePoint(takeCodePoint());
            }
        }
        return std::move(units_);
    }

private:
    uint32_t takeByte() {
        const auto byte = static_cast<unsigned char>(text_[0]);
        text_.remove_prefix(1);
        return byte;
    }

    // A byte that starts no UTF-8 sequence is Latin-1.
    uint32_t takeCodePoint() {
        const uint32_t lead = takeByte();
        const size_t count = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC2 ? 1 : 0;
        const std::string_view tail = text_.substr(0, count);
        const bool isUtf8 = std::all_of(tail.begin(), tail.end(), [](char c) { return (c & 0xC0) == 0x80; });
        if (count == 0 || tail.size() < count || !isUtf8) return lead;
        uint32_t point = lead & (0x3F >> count);
        for (size_t i = 0; i < count; ++i) point = point << 6 | (takeByte() & 0x3F);
        return point;
    }

    void addCodePoint(uint32_t point) {
        if (size_ == 2 && point > 0xFFFF) {
            units_.push_back(0xD800 + ((point - 0x10000) >> 10));
            units_.push_back(0xDC00 + (point & 0x3FF));
        } else if (size_ > 1 || point < 0x80) {
            units_.push_back(point);
        } else {
            const int count = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
            units_.push_back((0xFF80 >> count & 0xFF) | point >> 6 * count);
            for (int i = count - 1; i >= 0; --i) units_.push_back(0x80 | (point >> 6 * i & 0x3F));
        }
    }

    uint32_t takeNumber(unsigned radix, size_t fewestDigits, size_t mostDigits, uint64_t limit) {
        uint64_t value = 0;
        size_t count = 0;
        for (; count < mostDigits && !text_.empty() && digitValue(text_[0]) < radix; ++count) {
            value = std::min(value * radix + digitValue(static_cast<char>(takeByte())), limit + 1);
        }
        if (count < fewestDigits) diagnostics_.error(where_, "the escape sequence has too few digits");
        if (value > limit) diagnostics_.error(where_, "the escape sequence is out of range");
        return static_cast<uint32_t>(std::min(value, limit));
    }

    void escape() {
        const uint64_t unitLimit = (1ULL << 8 * size_) - 1;
        if (text_.empty()) return units_.push_back('\\');
        if (digitValue(text_[0]) < 8) return units_.push_back(takeNumber(8, 1, 3, unitLimit));
        if (consume(text_, "x")) return units_.push_back(takeNumber(16, 1, text_.size(), unitLimit));
        if (consume(text_, "u")) return addCodePoint(takeNumber(16, 4, 4, lastCodePoint));
        if (consume(text_, "U")) return addCodePoint(takeNumber(16, 8, 8, lastCodePoint));

        const size_t index = std::string_view("abefnrtv\\'\"?").find(text_[0]);
        if (index == std::string_view::npos) {
            diagnostics_.warning(Warning::UnknownEscapeSequence, where_,
                                 std::string("unknown escape sequence '\\") + text_[0] + "'");
            return;
        }
        text_.remove_prefix(1);
        units_.push_back("\a\b\x1B\f\n\r\t\v\\'\"?"[index]);
    }

    std::string_view text_;
    Location where_;
    int size_;
    Diagnostics& diagnostics_;
    std::vector<uint32_t> units_;
};

}  // namespace

bool isFloatLiteral(std::string_view number) {
    return number.find_first_of(hasRadixPrefix(number, 'x') ? ".pP" : ".eE") != std::string_view::npos;
}

IntegerLiteral integerLiteral(const Token& token, Diagnostics& diagnostics) {
    std::string_view text = token.text;
    const unsigned radix = hasRadixPrefix(text, 'x') ? 16 : hasRadixPrefix(text, 'b') ? 2 : text[0] == '0' ? 8 : 10;
    if (radix == 16 || radix == 2) text.remove_prefix(2);
    const bool hasDigits = digitValue(text[0]) < radix;

    IntegerLiteral literal;
    literal.isDecimal = radix == 10;
    bool overflows = false;
    for (; !text.empty() && digitValue(text[0]) < radix; text.remove_prefix(1)) {
        const unsigned digit = digitValue(text[0]);
        overflows |= literal.value > (std::numeric_limits<uint64_t>::max() - digit) / radix;
        literal.value = literal.value * radix + digit;
    }
    const auto consumeUnsigned = [&] { return consume(text, "u") || consume(text, "U"); };
    literal.isUnsigned = consumeUnsigned();
    literal.longCount = consume(text, "ll") || consume(text, "LL") ? 2 : consume(text, "l") || consume(text, "L");
    literal.isUnsigned = literal.isUnsigned || consumeUnsigned();

    if (!hasDigits || !text.empty()) {
        reportBadNumber(token, diagnostics);
    } else if (overflows) {
        diagnostics.error(token.location, "the number does not fit in 64 bits");
    }
    return literal;
}

FloatLiteral floatLiteral(const Token& token, Diagnostics& diagnostics) {
    const std::string text(token.text);
    char* end = nullptr;
    FloatLiteral literal;
    literal.value = std::strtof(text.c_str(), &end);
    const std::string_view suffix = end;
    const bool lacksExponent = hasRadixPrefix(text, 'x') && text.find_first_of("pP") == std::string::npos;
    if (suffix == "f" || suffix == "F") literal.suffix = FloatLiteral::Suffix::Float;
    if (suffix == "l" || suffix == "L") literal.suffix = FloatLiteral::Suffix::Long;

    if (suffix.size() <= 2 && suffix.find_first_of("ij") != std::string_view::npos) {
        diagnostics.error(token.location, "complex numbers are not supported");
    } else if (lacksExponent || (!suffix.empty() && literal.suffix == FloatLiteral::Suffix::None)) {
        reportBadNumber(token, diagnostics);
    } else if (std::isinf(literal.value)) {
        diagnostics.warning(Warning::Overflow, token.location,
                            "the number is too large for a 32-bit float, and becomes infinity");
    }
    return literal;
}

int unitSize(const Token& literal) {
    if (literal.text[0] == 'U') return 4;
    return literal.text[0] == 'L' || (literal.text[0] == 'u' && literal.text[1] != '8') ? 2 : 1;
}

std::vector<uint32_t> literalUnits(const Token& literal, int size, Diagnostics& diagnostics) {
    return LiteralDecoder(literal, size, diagnostics).decode();
}

std::string literalBytes(const Token& literal, Diagnostics& diagnostics) {
    std::string bytes;
    for (const uint32_t unit : literalUnits(literal, 1, diagnostics)) bytes += static_cast<char>(unit);
    return bytes;
}

int64_t characterValue(const Token& literal, bool hasSignedChar, Diagnostics& diagnostics) {
    const int size = unitSize(literal);
    const std::vector<uint32_t> units = literalUnits(literal, size, diagnostics);
    if (units.empty()) {
        diagnostics.error(literal.location, "the character constant is empty");
        return 0;
    }
    if (units.size() == 1) return size == 1 && hasSignedChar ? int64_t{units[0] ^ 0x80} - 0x80 : int64_t{units[0]};
    if (size > 1 || units.size() > 2) {
        diagnostics.warning(Warning::Overflow, literal.location, "the character constant is too long for its type");
    } else {
        diagnostics.warning(Warning::Multichar, literal.location, "the character constant has two characters");
    }
    return size > 1 ? int64_t{units.back()} : static_cast<int16_t>(units[units.size() - 2] << 8 | units.back());
}

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ') {
            literal += {'\\', '0', static_cast<char>('0' + c / 8), static_cast<char>('0' + c % 8)};
            continue;
        }
        if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
        literal += c;
    }
    return literal + '"';
}

}  // namespace elfc::preprocess
