// The first three phases of translation: trigraphs, continued lines, comments and tokens.
#include "preprocess/lexer.h"

#include <algorithm>
#include <string>
#include <utility>

#include "support/warnings.h"

namespace elfc::preprocess {
namespace {

using enum TokenKind;

constexpr size_t maxDirectiveTokens = 1'000'000;

struct Punctuator {
    const char* text;
    TokenKind kind;
};

// A punctuator comes before any that is a prefix of it, and before its digraph.
// clang-format off
constexpr Punctuator punctuators[] = {
    {"(", LeftParen}, {")", RightParen}, {",", Comma}, {";", Semicolon}, {"{", LeftBrace}, {"}", RightBrace},
    {"[", LeftBracket}, {"]", RightBracket}, {"*=", StarAssign}, {"*", Star}, {"==", Equal}, {"=", Assign},
    {"##", HashHash}, {"#", Hash}, {"...", Ellipsis}, {".", Dot}, {"++", Increment}, {"+=", PlusAssign}, {"+", Plus},
    {"->", Arrow}, {"--", Decrement}, {"-=", MinusAssign}, {"-", Minus},
    {"&&", LogicalAnd}, {"&=", AmpersandAssign}, {"&", Ampersand}, {"||", LogicalOr}, {"|=", BarAssign}, {"|", Bar},
    {"<<=", ShiftLeftAssign}, {"<<", ShiftLeft}, {"<=", LessEqual}, {"<:", LeftBracket}, {"<%", LeftBrace}, {"<", Less},
    {">>=", ShiftRightAssign}, {">>", ShiftRight}, {">=", GreaterEqual}, {">", Greater}, {"!=", NotEqual}, {"!", Bang},
    {"/=", SlashAssign}, {"/", Slash}, {"^=", CaretAssign}, {"^", Caret}, {"~", Tilde}, {"?", Question},
    {"%:%:", HashHash}, {"%:", Hash}, {"%>", RightBrace}, {"%=", PercentAssign}, {"%", Percent},
    {":>", RightBracket}, {":", Colon},
};
// clang-format on

constexpr bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\0'; }

// The character that a trigraph at the start of `text` stands for, or 0.
char trigraph(std::string_view text) {
    if (text.size() < 3 || !text.starts_with("??")) return 0;
    const size_t index = std::string_view("=/'()!<>-").find(text[2]);
    return index == std::string_view::npos ? '\0' : "#\\^[]|{}~"[index];
}

}  // namespace

std::string_view spelling(TokenKind punctuator) {
    for (const Punctuator& candidate : punctuators) {
        if (candidate.kind == punctuator) return candidate.text;
    }
    return {};
}

Lexer::Lexer(const SourceFile& file, Names& names, Diagnostics& diagnostics)
    : names_(&names),
      diagnostics_(&diagnostics),
      text_(file.text.data()),
      size_(file.text.size()),
      start_(file.at(0)),
      isInFile_(true) {
    joinLinesAndReplaceTrigraphs();
}

Lexer::Lexer(std::string text, Location where, Names& names, Diagnostics& diagnostics)
    : names_(&names), diagnostics_(&diagnostics), size_(text.size()), start_(where), startsLine_(false) {
    text_ = names.keep(std::move(text)).data();
}

void Lexer::joinLinesAndReplaceTrigraphs() {
    const std::string_view original = rest();
    std::string joined;
    size_t copied = 0;
    for (size_t i = 0; i < size_; ++i) {
        if (text_[i] != '\\' && text_[i] != '?') continue;
        const char replacement = trigraph(original.substr(i));
        size_t end = i + (replacement ? 3 : 1);
        bool continuesLine = false;
        if (text_[i] == '\\' || replacement == '\\') {
            // Blanks after the backslash cannot be seen, so they do not count.
            const size_t after = original.find_first_not_of(" \t", end);
            continuesLine = after != std::string_view::npos && text_[after] == '\n';
            if (continuesLine) end = after + 1;
        }
        if (!continuesLine && !replacement) continue;
        joined += original.substr(copied, i - copied);
        if (!continuesLine) {
            trigraphs_.push_back(joined.size());
            joined += replacement;
        }
        gaps_.push_back({static_cast<uint32_t>(joined.size()), static_cast<uint32_t>(end - joined.size())});
        copied = end;
        i = end - 1;
    }
    if (gaps_.empty()) return;
    joined += original.substr(copied);
    size_ = joined.size();
    text_ = names_->keep(std::move(joined)).data();
}

Location Lexer::locate(size_t offset) const {
    if (!isInFile_) return start_;
    uint32_t shift = 0;
    if (!gaps_.empty()) {
        const auto after =
            std::partition_point(gaps_.begin(), gaps_.end(), [&](Gap gap) { return gap.offset <= offset; });
        if (after != gaps_.begin()) shift = (after - 1)->shift;
    }
    return {start_.file, static_cast<uint32_t>(offset) + shift};
}

void Lexer::skipBlanks() {
    for (;; followsSpace_ = true) {
        const char c = peek();
        if (isBlank(c)) {
            ++at_;
        } else if (c == '/' && peek(1) == '/') {
            skipTextOfLine();
        } else if (c == '/' && peek(1) == '*') {
            const size_t end = rest().find("*/", 2);
            if (end == std::string_view::npos) diagnostics_->fatal(location(), "the comment has no closing '*/'");
            at_ += end + 2;
        } else {
            return;
        }
    }
}

bool Lexer::atLineEnd() {
    skipBlanks();
    return peek() == '\n';
}

std::vector<Token> Lexer::tokensOfLine() {
    std::vector<Token> tokens;
    while (!atLineEnd()) {
        if (tokens.size() == maxDirectiveTokens) {
            diagnostics_->fatal(location(), "the directive has more than the limit of " +
                                                std::to_string(maxDirectiveTokens) + " tokens");
        }
        tokens.push_back(next());
    }
    return tokens;
}

std::string_view Lexer::textOfLine() {
    while (isBlank(peek())) ++at_;
    return rest().substr(0, rest().find('\n'));
}

void Lexer::skipTextOfLine() { at_ += std::min(rest().find('\n'), size_ - at_); }

std::optional<std::string_view> Lexer::angledName() {
    if (atLineEnd() || peek() != '<') return std::nullopt;
    const std::string_view line = textOfLine();
    const size_t close = line.find('>');
    if (close == std::string_view::npos) return std::nullopt;
    at_ += close + 1;
    return line.substr(1, close - 1);
}

bool Lexer::hasGapBetween(size_t from, size_t to) const {
    const auto gap = std::ranges::lower_bound(gaps_, from, {}, &Gap::offset);
    return gap != gaps_.end() && gap->offset <= to;
}

Token Lexer::next() {
    while (atLineEnd() && at_ < size_) {
        ++at_;
        startsLine_ = followsSpace_ = true;
    }
    Token token;
    token.startsLine = std::exchange(startsLine_, false);
    token.followsSpace = std::exchange(followsSpace_, false);
    if (at_ == size_) {
        token.location = locate(size_ == 0 ? 0 : size_ - 1);
        return token;
    }
    const size_t begin = at_;
    token.location = locate(begin);
    token.followsSplice = token.followsSpace && hasGapBetween(endOfToken_, begin);
    token.kind = scan();
    endOfToken_ = at_;
    token.text = {text_ + begin, at_ - begin};
    if (token.is(Identifier)) token.name = names_->get(token.text);
    if (token.is(String) && !trigraphs_.empty()) {
        const auto next = std::lower_bound(trigraphs_.begin(), trigraphs_.end(), begin);
        if (next != trigraphs_.end() && *next < at_) {
            diagnostics_->warning(Warning::Trigraphs, locate(*next),
                                  std::string("this trigraph stands for '") + text_[*next] + "'");
        }
    }
    return token;
}

TokenKind Lexer::scan() {
    const char first = peek();
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return scanNumber();
    // The Z80's `af'`, in a block of assembly, opens no character constant.
    if (first == '\'' && at_ >= 2 && (text_[at_ - 2] | ' ') == 'a' && (text_[at_ - 1] | ' ') == 'f' &&
        (at_ == 2 || !isWordCharacter(text_[at_ - 3])))
        return ++at_, Stray;
    if (first == '"' || first == '\'') return scanQuoted();
    if (!isWordCharacter(first)) return scanPunctuator();

    const size_t begin = at_;
    while (isWordCharacter(peek())) ++at_;
    if (peek() != '"' && peek() != '\'') return Identifier;
    const std::string_view prefix(text_ + begin, at_ - begin);
    return prefix == "L" || prefix == "u" || prefix == "U" || prefix == "u8" ? scanQuoted() : Identifier;
}

TokenKind Lexer::scanNumber() {
    // As in SDCC, `0xfe-1` is a difference. ISO C makes it one token, which is no number.
    const bool isHex = peek() == '0' && (peek(1) == 'x' || peek(1) == 'X');
    for (char c = peek(); isWordCharacter(c) || c == '.'; c = peek()) {
        const bool isExponent = (!isHex && (c == 'e' || c == 'E')) || c == 'p' || c == 'P';
        at_ += isExponent && (peek(1) == '+' || peek(1) == '-') ? 2 : 1;
    }
    return Number;
}

TokenKind Lexer::scanQuoted() {
    const char quote = text_[at_++];
    while (peek() != quote) {
        if (peek() == '\n') return Stray;
        at_ += peek() == '\\' && peek(1) != '\n' ? 2 : 1;
    }
    ++at_;
    return quote == '"' ? String : Character;
}

TokenKind Lexer::scanPunctuator() {
    const char first = peek();
    for (const Punctuator& candidate : punctuators) {
        if (candidate.text[0] != first) continue;
        size_t length = 1;
        while (candidate.text[length] && candidate.text[length] == peek(length)) ++length;
        if (candidate.text[length]) continue;
        at_ += length;
        return candidate.kind;
    }
    // The bytes of a UTF-8 character stay together.
    do {
        ++at_;
    } while ((first & 0x80) && (peek() & 0xC0) == 0x80);
    return Stray;
}

}  // namespace elfc::preprocess
