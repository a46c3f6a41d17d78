// Reads ahead in the tokens, and finds a place to resume after an error.
#include "parse/token_stream.h"

#include <utility>

#include "parse/types/errors.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr size_t maxTokensTaken = 4'000'000;

// clang-format off
constexpr std::pair<const char*, Keyword> keywordSpellings[] = {
    {"typedef", Keyword::Typedef}, {"extern", Keyword::Extern}, {"static", Keyword::Static}, {"auto", Keyword::Auto},
    {"register", Keyword::Register}, {"inline", Keyword::Inline}, {"_Noreturn", Keyword::Noreturn},
    {"const", Keyword::Const}, {"volatile", Keyword::Volatile}, {"restrict", Keyword::Restrict},
    {"_Alignas", Keyword::Alignas}, {"void", Keyword::Void}, {"_Bool", Keyword::Bool}, {"char", Keyword::Char},
    {"short", Keyword::Short}, {"int", Keyword::Int}, {"long", Keyword::Long}, {"float", Keyword::Float},
    {"double", Keyword::Double}, {"signed", Keyword::Signed}, {"unsigned", Keyword::Unsigned},
    {"struct", Keyword::Struct}, {"union", Keyword::Union}, {"enum", Keyword::Enum}, {"typeof", Keyword::Typeof},
    {"_Static_assert", Keyword::StaticAssert}, {"asm", Keyword::Asm}, {"break", Keyword::Break},
    {"case", Keyword::Case}, {"continue", Keyword::Continue}, {"default", Keyword::Default}, {"do", Keyword::Do},
    {"else", Keyword::Else}, {"for", Keyword::For}, {"goto", Keyword::Goto}, {"if", Keyword::If},
    {"return", Keyword::Return}, {"switch", Keyword::Switch}, {"while", Keyword::While}, {"sizeof", Keyword::Sizeof},
    {"_Alignof", Keyword::Alignof}, {"_Generic", Keyword::Generic}, {"__extension__", Keyword::Extension},
    {"__func__", Keyword::FunctionName}, {"__FUNCTION__", Keyword::FunctionName},
    {"__PRETTY_FUNCTION__", Keyword::FunctionName},
    {"_Atomic", Keyword::Unsupported}, {"_Complex", Keyword::Unsupported}, {"_Imaginary", Keyword::Unsupported},
    {"_Thread_local", Keyword::Unsupported}, {"__thread", Keyword::Unsupported}, {"__int128", Keyword::Unsupported},
    {"__label__", Keyword::Unsupported},
    {"__sfr", Keyword::Hardware}, {"__at", Keyword::Hardware}, {"__interrupt", Keyword::Hardware},
    {"__naked", Keyword::Hardware}, {"__banked", Keyword::Hardware}, {"__nonbanked", Keyword::Hardware},
    {"__sdcccall", Keyword::Hardware}, {"__z88dk_fastcall", Keyword::Hardware}, {"__z88dk_callee", Keyword::Hardware},
    {"__smallc", Keyword::Hardware}, {"__preserves_regs", Keyword::Hardware}, {"__reentrant", Keyword::Hardware},
    {"__z88dk_params_offset", Keyword::Hardware}, {"__z88dk_shortcall", Keyword::Hardware},
    {"__addressmod", Keyword::Hardware},
    {"__routine", Keyword::Hardware}, {"__critical", Keyword::Critical},
};

// GNU C spells each of these as `__word` and as `__word__`.
constexpr std::pair<const char*, Keyword> gnuKeywordSpellings[] = {
    {"inline", Keyword::Inline}, {"const", Keyword::Const}, {"volatile", Keyword::Volatile},
    {"restrict", Keyword::Restrict}, {"signed", Keyword::Signed}, {"typeof", Keyword::Typeof}, {"asm", Keyword::Asm},
    {"attribute", Keyword::Attribute}, {"alignof", Keyword::Alignof}, {"complex", Keyword::Unsupported},
};
// clang-format on

std::string describeStray(const Token& token) {
    const size_t quote = token.text.find_first_of("'\"");
    if (quote == std::string_view::npos) return "stray '" + std::string(token.text) + "' in the program";
    return token.text[quote] == '"' ? "the string has no closing quote" : "the character constant has no closing quote";
}

}  // namespace

TokenStream::TokenStream(preprocess::Preprocessor& preprocessor, const Sources& sources, Diagnostics& diagnostics)
    : preprocessor_(preprocessor), sources_(sources), diagnostics_(diagnostics) {
    preprocess::Names& names = preprocessor.names();
    for (const auto& [text, keyword] : keywordSpellings) keywords_[names.get(text)] = keyword;
    for (const auto& [text, keyword] : gnuKeywordSpellings) {
        keywords_[names.get("__" + std::string(text))] = keyword;
        keywords_[names.get("__" + std::string(text) + "__")] = keyword;
    }
}

void TokenStream::fetch(Context context) {
    const Token token = preprocessor_.next(context);
    Keyword keyword = token.name ? keywords_[token.name] : Keyword::None;
    if (!released_.empty() && released_.contains(keyword) && !sources_.file(token.location).isBuiltIn)
        keyword = Keyword::None;
    if (token.is(TokenKind::Pragma)) {
        pragmas_.push_back({token, takenCount_ + ahead_.size()});
    } else if (keyword != Keyword::Extension) {
        ahead_.push_back({token, keyword});
    }
}

bool TokenStream::releaseTypeKeyword(bool mayBeType) {
    const Keyword keyword = peek().keyword;
    if (keyword != Keyword::Short && (keyword < Keyword::Long || keyword > Keyword::Double)) return false;
    const TokenKind following = peek(1, Context::NewName).kind;

    const bool endsName = following == TokenKind::Semicolon || following == TokenKind::Assign;
    const bool mayEndName = following == TokenKind::Comma || following == TokenKind::RightParen ||
                            following == TokenKind::LeftParen || following == TokenKind::LeftBracket;
    if (!endsName && !(mayEndName && !mayBeType)) return false;
    diagnostics_.warning(Warning::KeywordAsName, peek().location,
                         "'" + std::string(peek().text) + "' is a keyword of C, but is taken as a name");
    released_.insert(keyword);
    ahead_.front().keyword = Keyword::None;
    return true;
}

Lexeme TokenStream::take() {
    if (takenCount_ == maxTokensTaken) {
        diagnostics_.fatal(peek().location,
                           "the file has more than the limit of " + std::to_string(maxTokensTaken) + " tokens");
    }
    previous_ = peek();
    ahead_.pop_front();
    ++takenCount_;
    depth_.braces += previous_.is(TokenKind::LeftBrace) - previous_.is(TokenKind::RightBrace);
    depth_.parentheses += previous_.is(TokenKind::LeftParen) - previous_.is(TokenKind::RightParen);
    return previous_;
}

Location TokenStream::endOfPrevious() const {
    Location end = previous_.location;
    if (!previous_.isFromMacro) end.offset += static_cast<uint32_t>(previous_.text.size());
    return end;
}

void TokenStream::failExpecting(const std::string& what) {
    const Lexeme& next = peek();
    if (next.is(TokenKind::End)) diagnostics_.fatal(next.location, "expected " + what + " at the end of the file");
    if (next.is(TokenKind::Stray)) abandon(diagnostics_, next.location, describeStray(next));
    constexpr size_t longestShown = 40;
    abandon(diagnostics_, next.location,
            "expected " + what + " before '" + std::string(next.text.substr(0, longestShown)) + "'");
}

Lexeme TokenStream::expect(TokenKind kind) {
    if (!peek().is(kind)) failExpecting("'" + std::string(spelling(kind)) + "'");
    return take();
}

Lexeme TokenStream::expectIdentifier(const char* role) {
    if (!peek().isIdentifier()) failExpecting(role);
    return take();
}

void TokenStream::expectSemicolon() {
    if (accept(TokenKind::Semicolon)) return;
    if (!peek().startsLine && !peek().is(TokenKind::RightBrace) && !peek().isFromMacro) failExpecting("';'");
    diagnostics_.error(endOfPrevious(), "expected ';'");
}

std::optional<Token> TokenStream::takePragma() {
    peek();
    if (pragmas_.empty() || pragmas_.front().tokensBefore > takenCount_) return std::nullopt;
    const Token token = pragmas_.front().token;
    pragmas_.pop_front();
    return token;
}

void TokenStream::recover(Depth start) {
    while (!peek().is(TokenKind::End)) {
        if (depth_.braces <= start.braces) {
            if (peek().is(TokenKind::RightBrace)) break;
            const bool hasEnded = previous_.is(TokenKind::Semicolon)
                                      ? peek().startsLine || depth_.parentheses <= start.parentheses
                                      : previous_.is(TokenKind::RightBrace) && peek().startsLine;
            if (hasEnded && !peek().is(Keyword::Else)) break;
        }
        take();
    }
    depth_ = start;
}

}  // namespace elfc::parse
