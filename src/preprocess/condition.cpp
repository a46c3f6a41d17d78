// The arithmetic of `#if`, in 64 bits.
#include "preprocess/condition.h"

#include <cstdint>
#include <string>

#include "preprocess/literals.h"

namespace elfc::preprocess {
namespace {

using enum TokenKind;

constexpr int maxNesting = 500;

struct Operand {
    uint64_t bits = 0;
    bool isUnsigned = false;

    int64_t value() const { return static_cast<int64_t>(bits); }
    bool isNegative() const { return !isUnsigned && value() < 0; }
};

struct Malformed {};

// In each rule, `counts` is false inside an operand that `&&`, `||` or `?:` skips.
class Evaluator {
public:
    Evaluator(std::span<const Token> tokens, bool hasSignedChar, Location directive, Diagnostics& diagnostics)
        : tokens_(tokens), hasSignedChar_(hasSignedChar), where_(directive), diagnostics_(diagnostics) {}

    bool evaluate() {
        const Operand result = expression(true);
        if (!tokens_.empty()) fail("expected an operator before '" + std::string(take().text) + "'");
        return result.bits != 0;
    }

private:
    [[noreturn]] void fail(const std::string& cause) {
        diagnostics_.error(where_, cause + " in the condition");
        throw Malformed{};
    }

    const Token& take() {
        if (tokens_.empty()) fail("expected a value");
        const Token& token = tokens_[0];
        tokens_ = tokens_.subspan(1);
        where_ = token.location;
        return token;
    }

    bool accept(TokenKind kind) {
        if (tokens_.empty() || !tokens_[0].is(kind)) return false;
        take();
        return true;
    }

    void expect(TokenKind kind) {
        if (!accept(kind)) fail("expected '" + std::string(spelling(kind)) + "'");
    }

    template <typename Rule>
    Operand nested(Rule rule, bool counts) {
        if (++depth_ > maxNesting) fail("nesting is deeper than the limit of " + std::to_string(maxNesting));
        const Operand result = (this->*rule)(counts);
        --depth_;
        return result;
    }

    Operand expression(bool counts) {
        Operand result = conditional(counts);
        while (accept(Comma)) result = conditional(counts);
        return result;
    }

    Operand conditional(bool counts) {
        const Operand condition = binary(1, counts);
        if (!accept(Question)) return condition;
        const Operand ifTrue = nested(&Evaluator::expression, counts && condition.bits);
        expect(Colon);
        const Operand ifFalse = nested(&Evaluator::conditional, counts && !condition.bits);
        return {condition.bits ? ifTrue.bits : ifFalse.bits, ifTrue.isUnsigned || ifFalse.isUnsigned};
    }

    Operand binary(int lowest, bool counts) {
        Operand left = unary(counts);
        while (!tokens_.empty() && precedence(tokens_[0].kind) >= lowest) {
            const TokenKind op = take().kind;
            const bool isDecided = (op == LogicalAnd && !left.bits) || (op == LogicalOr && left.bits);
            left = apply(op, left, binary(precedence(op) + 1, counts && !isDecided), counts);
        }
        return left;
    }

    Operand unary(bool counts) {
        const Token& token = take();
        switch (token.kind) {
        case Identifier: return {};
        case Character: return {static_cast<uint64_t>(characterValue(token, hasSignedChar_, diagnostics_))};
        case Number: {
            if (isFloatLiteral(token.text)) fail("a floating constant cannot stand");
            const IntegerLiteral literal = integerLiteral(token, diagnostics_);
            return {literal.value, literal.isUnsigned || literal.value >> 63};
        }
        case LeftParen: {
            const Operand inner = nested(&Evaluator::expression, counts);
            expect(RightParen);
            return inner;
        }
        case Plus: return nested(&Evaluator::unary, counts);
        case Minus: return apply(Minus, {}, nested(&Evaluator::unary, counts), counts);
        case Tilde: return apply(Caret, {~0ULL}, nested(&Evaluator::unary, counts), counts);
        case Bang: return {!nested(&Evaluator::unary, counts).bits};
        default: fail("expected a value before '" + std::string(token.text) + "'");
        }
    }

    static Operand shift(bool isLeft, Operand value, Operand count) {
        if (count.isNegative()) return shift(!isLeft, value, {0 - count.bits, true});
        if (count.bits >= 64) return {!isLeft && value.isNegative() ? ~0ULL : 0, value.isUnsigned};
        if (isLeft) return {value.bits << count.bits, value.isUnsigned};
        return {value.isNegative() ? ~(~value.bits >> count.bits) : value.bits >> count.bits, value.isUnsigned};
    }

    uint64_t divide(bool wantsQuotient, Operand a, Operand b, bool counts) {
        if (b.bits == 0 && counts) fail("division by zero");
        if (b.bits == 0) return 0;
        if (a.isUnsigned || b.isUnsigned) return wantsQuotient ? a.bits / b.bits : a.bits % b.bits;
        if (b.value() == -1) return wantsQuotient ? 0 - a.bits : 0;
        return static_cast<uint64_t>(wantsQuotient ? a.value() / b.value() : a.value() % b.value());
    }

    Operand apply(TokenKind op, Operand a, Operand b, bool counts) {
        const bool isUnsigned = a.isUnsigned || b.isUnsigned;
        const bool isLess = isUnsigned ? a.bits < b.bits : a.value() < b.value();
        switch (op) {
        case Plus: return {a.bits + b.bits, isUnsigned};
        case Minus: return {a.bits - b.bits, isUnsigned};
        case Star: return {a.bits * b.bits, isUnsigned};
        case Slash:
        case Percent: return {divide(op == Slash, a, b, counts), isUnsigned};
        case Ampersand: return {a.bits & b.bits, isUnsigned};
        case Bar: return {a.bits | b.bits, isUnsigned};
        case Caret: return {a.bits ^ b.bits, isUnsigned};
        case ShiftLeft:
        case ShiftRight: return shift(op == ShiftLeft, a, b);
        case Equal: return {a.bits == b.bits};
        case NotEqual: return {a.bits != b.bits};
        case Less: return {isLess};
        case LessEqual: return {isLess || a.bits == b.bits};
        case Greater: return {!isLess && a.bits != b.bits};
        case GreaterEqual: return {!isLess};
        case LogicalAnd: return {a.bits && b.bits};
        default: return {a.bits || b.bits};
        }
    }

    std::span<const Token> tokens_;
    bool hasSignedChar_;
    Location where_;
    Diagnostics& diagnostics_;
    int depth_ = 0;
};

}  // namespace

bool evaluateCondition(std::span<const Token> tokens, bool hasSignedChar, Location directive,
                       Diagnostics& diagnostics) {
    try {
        return Evaluator(tokens, hasSignedChar, directive, diagnostics).evaluate();
    } catch (const Malformed&) {
        return false;
    }
}

}  // namespace elfc::preprocess
