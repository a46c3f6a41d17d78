// The parser's view of the preprocessor: lookahead, keywords, and pragmas set aside.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>

#include "preprocess/preprocessor.h"

namespace elfc::parse {

using preprocess::Context;
using preprocess::Token;
using preprocess::TokenKind;

// clang-format off
enum class Keyword : uint8_t {
    None,
    // Those from `Typedef` to `Unsupported` can begin a declaration, and from `Const` on also a type name.
    Typedef, Extern, Static, Auto, Register, Inline, Noreturn,
    Const, Volatile, Restrict, Attribute, Hardware, Alignas,
    Void, Bool, Char, Short, Int, Long, Float, Double, Signed, Unsigned, Struct, Union, Enum, Typeof, Unsupported,

    StaticAssert, Asm, Extension, Critical,
    Break, Case, Continue, Default, Do, Else, For, Goto, If, Return, Switch, While,
    Sizeof, Alignof, Generic, FunctionName,
};
// clang-format on

// A token, and the keyword that it spells.
struct Lexeme : Token {
    Keyword keyword = Keyword::None;

    using Token::is;
    bool is(Keyword other) const { return keyword == other; }
    bool isIdentifier() const { return name && keyword == Keyword::None; }
};

class TokenStream {
public:
    struct Depth {
        int braces = 0;
        int parentheses = 0;
    };

    TokenStream(preprocess::Preprocessor& preprocessor, const Sources& sources, Diagnostics& diagnostics);

    // The context counts only if the token has not been looked at before.
    const Lexeme& peek(size_t ahead = 0, Context context = Context::Anywhere) {
        while (ahead_.size() <= ahead) fetch(context);
        return ahead_[ahead];
    }
    Lexeme take();
    template <typename Kind>
    bool accept(Kind kind) {
        if (!peek().is(kind)) return false;
        take();
        return true;
    }
    Lexeme expect(TokenKind kind);
    Lexeme expectIdentifier(const char* role);
    void expectSemicolon();
    [[noreturn]] void failExpecting(const std::string& what);

    // ElfC does not reserve `short`, `long`, `float` and `double`. If the next token is one of them, and stands where
    // a declaration can have only a name, it is an identifier in the rest of the program.
    bool releaseTypeKeyword(bool mayBeType);

    std::optional<Token> takePragma();  // the first of those that stand before the next token
    size_t takenCount() const { return takenCount_; }
    Location lastTaken() const { return previous_.location; }
    Depth depth() const { return depth_; }
    // After an error, skips the rest of the statement or declaration that began at this depth.
    void recover(Depth start);

private:
    struct Pragma {
        Token token;
        size_t tokensBefore = 0;
    };

    void fetch(Context context);
    Location endOfPrevious() const;

    preprocess::Preprocessor& preprocessor_;
    const Sources& sources_;
    Diagnostics& diagnostics_;
    preprocess::NameMap<Keyword> keywords_;
    std::set<Keyword> released_;
    std::deque<Lexeme> ahead_;
    std::deque<Pragma> pragmas_;
    Lexeme previous_;
    size_t takenCount_ = 0;
    Depth depth_;
};

}  // namespace elfc::parse
