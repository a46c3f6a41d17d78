// The types of number, character and string literals.
#include <algorithm>
#include <bit>
#include <utility>

#include "parse/parser.h"
#include "preprocess/literals.h"

namespace elfc::parse {
namespace {

TypeKind wideCharacterKind(int unitSize) { return unitSize == 2 ? TypeKind::UnsignedInt : TypeKind::UnsignedLong; }

}  // namespace

Expr* Parser::number(const Token& token) {
    if (preprocess::isFloatLiteral(token.text)) {
        using Suffix = preprocess::FloatLiteral::Suffix;
        const preprocess::FloatLiteral literal = preprocess::floatLiteral(token, diagnostics_);
        const TypeKind kind = literal.suffix == Suffix::Float  ? TypeKind::Float
                              : literal.suffix == Suffix::Long ? TypeKind::LongDouble
                                                               : TypeKind::Double;
        return operators_.integer(kind, std::bit_cast<uint32_t>(literal.value), token.location);
    }
    const preprocess::IntegerLiteral literal = preprocess::integerLiteral(token, diagnostics_);
    for (int rank = static_cast<int>(TypeKind::Int) + 2 * literal.longCount;; ++rank) {
        const Type* type = basic(static_cast<TypeKind>(rank));
        const bool isAllowed = type->isSigned() ? !literal.isUnsigned : literal.isUnsigned || !literal.isDecimal;
        const bool fits = literal.value <= ir::maskOf(type->width()) >> type->isSigned();
        if ((isAllowed && fits) || type->is(TypeKind::UnsignedLongLong)) {
            return operators_.integer(type->kind, literal.value, token.location);
        }
    }
}

Expr* Parser::character(const Token& token) {
    const int size = preprocess::unitSize(token);
    const auto value =
        static_cast<uint64_t>(preprocess::characterValue(token, options_.preprocess.hasSignedChar, diagnostics_));
    return operators_.integer(size == 1 ? TypeKind::Int : wideCharacterKind(size), value, token.location);
}

// string: {string-literal | '__func__'}; the name of the function joins like a literal, as it does in ElfC
Expr* Parser::stringLiteral() {
    const Location where = tokens_.peek().location;
    std::vector<Lexeme> pieces;
    int size = 1;
    while (tokens_.peek().is(TokenKind::String) || tokens_.peek().is(Keyword::FunctionName)) {
        pieces.push_back(tokens_.take());
        if (pieces.back().is(TokenKind::String)) size = std::max(size, preprocess::unitSize(pieces.back()));
    }
    std::vector<uint8_t> bytes;
    const auto append = [&](uint32_t unit) {
        for (int i = 0; i < size; ++i) bytes.push_back(static_cast<uint8_t>(unit >> 8 * i));
        if (bytes.size() > maxObjectSize)
            fail(where, "the string is longer than " + std::to_string(maxObjectSize) + " bytes");
    };
    for (const Lexeme& piece : pieces) {
        if (piece.is(TokenKind::String)) {
            for (const uint32_t unit : preprocess::literalUnits(piece, size, diagnostics_)) append(unit);
        } else if (function_) {
            for (const char c : function_->entity.name->text) append(static_cast<uint32_t>(c));
        }
    }
    append(0);

    const Type* element = basic(size == 1 ? TypeKind::Char : wideCharacterKind(size));
    const Type* type = types_.arrayOf(element, static_cast<int>(bytes.size()) / size);
    const ir::Value address = ir::Value::address(symbols_.literal(std::move(bytes), where));
    Expr* literal = operators_.object(operators_.constant(types_.pointerTo(element), address, where), type);
    literal->isString = true;
    return literal;
}

// Adjacent string literals that the compiler itself reads.
std::string Parser::stringText() {
    if (!tokens_.peek().is(TokenKind::String)) tokens_.failExpecting("a string");
    std::string text;
    while (tokens_.peek().is(TokenKind::String)) text += preprocess::literalBytes(tokens_.take(), diagnostics_);
    return text;
}

}  // namespace elfc::parse
