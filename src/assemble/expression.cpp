// Expressions, quoted text and operand lists in both syntaxes.
#include "assemble/expression.h"

#include <algorithm>
#include <cstdlib>

#include "assemble/instruction_set.h"
#include "object/text.h"
#include "support/budget.h"

namespace elfc::assemble {
namespace {

using object::digitValue;
using object::isDigit;
using object::isWordCharacter;
using object::trim;

// clang-format off
enum class Operator : uint8_t {
    Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight, And, Xor, Or,
    Equal, NotEqual, Less, Greater, LessOrEqual, GreaterOrEqual, LogicalAnd, LogicalOr,
};

struct OperatorSpelling {
    std::string_view text;
    Operator op;
    int asm02Precedence;
    int zilogPrecedence;  // as in C
};

// Longer spellings come first.
constexpr OperatorSpelling operatorSpellings[] = {
    {"<<", Operator::ShiftLeft, 4, 8},   {">>", Operator::ShiftRight, 4, 8},     {"==", Operator::Equal, 2, 6},
    {"<=", Operator::LessOrEqual, 2, 7}, {">=", Operator::GreaterOrEqual, 2, 7}, {"!=", Operator::NotEqual, 2, 6},
    {"&&", Operator::LogicalAnd, 1, 2},  {"||", Operator::LogicalOr, 1, 1},      {"=", Operator::Equal, 2, 6},
    {"*", Operator::Multiply, 6, 10},    {"/", Operator::Divide, 6, 10},         {"%", Operator::Remainder, 6, 10},
    {"+", Operator::Add, 5, 9},          {"-", Operator::Subtract, 5, 9},        {"&", Operator::And, 3, 5},
    {"^", Operator::Xor, 3, 4},          {"|", Operator::Or, 3, 3},              {"<", Operator::Less, 2, 7},
    {">", Operator::Greater, 2, 7},
};
// clang-format on

constexpr int nestingLimit = 200;

[[noreturn]] void refuseAddressArithmetic() {
    throw SyntaxError("the linker can only add a constant to an address and take its low or high byte");
}

int64_t constantOf(Value value) {
    if (!value.isConstant()) refuseAddressArithmetic();
    return value.offset;
}

Value wrapped(int64_t number) { return static_cast<int32_t>(number); }

Value lowByte(Value value) { return value.part == Part::Whole ? value.low() : value; }
Value highByte(Value value) { return value.part == Part::Whole ? value.high() : Value(0); }

Value offsetBy(Value value, int64_t constant) {
    value.offset = static_cast<int32_t>(value.offset + constant * (value.part == Part::High ? 256 : 1));
    return value;
}

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, Syntax syntax, Names& names)
        : rest_(text), syntax_(syntax), names_(names) {}

    Value parse() {
        const Value value = binary(1);
        if (!trim(rest_).empty())
            throw SyntaxError("unexpected " + object::inQuotes(trim(rest_)) + " after the expression");
        return value;
    }

private:
    bool accept(std::string_view token) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::string_view take(size_t length) {
        const std::string_view token = rest_.substr(0, length);
        rest_.remove_prefix(token.size());
        return token;
    }

    // binary = postfix { operator postfix }
    Value binary(int loosest) {
        Value left = postfix();
        while (!(rest_ = trim(rest_)).empty()) {
            const auto* found =
                std::find_if(std::begin(operatorSpellings), std::end(operatorSpellings),
                             [&](const OperatorSpelling& spelling) { return rest_.starts_with(spelling.text); });
            if (found == std::end(operatorSpellings)) break;
            const int precedence = syntax_ == Syntax::Asm02 ? found->asm02Precedence : found->zilogPrecedence;
            if (precedence < loosest) break;
            take(found->text.size());
            left = apply(found->op, left, binary(precedence + 1));
        }
        return left;
    }

    // postfix = unary { ".0" | ".1" }
    Value postfix() {
        Value value = unary();
        while (syntax_ == Syntax::Asm02) {
            if (accept(".0"))
                value = lowByte(value);
            else if (accept(".1"))
                value = highByte(value);
            else
                break;
        }
        return value;
    }

    Value unary() {
        if (++depth_ > nestingLimit) throw LimitError("the expression is nested deeper", nestingLimit);
        const Value value = prefixed();
        --depth_;
        return value;
    }

    // unary = ("-" | "+" | "!" | "~" | "high" | "low" | "abs" | "sgn") unary | primary
    Value prefixed() {
        if (accept("-")) {
            // Asm/02 reads a negative literal as an unsigned word.
            const bool isWord = syntax_ == Syntax::Asm02 && !rest_.empty() && isDigit(rest_[0]);
            const int64_t negated = -constantOf(unary());
            return wrapped(isWord && negated >= -0xffff ? negated & 0xffff : negated);
        }
        if (accept("+")) return unary();
        if (accept("!")) return constantOf(unary()) == 0;
        if (accept("~")) return wrapped(~constantOf(unary()));
        const size_t length = nameLength(rest_, syntax_);
        if (length == 0) return primary();
        const std::string_view name = take(length);
        const std::string_view next = trim(rest_);
        if (length <= 4 && !next.empty() &&
            (isWordCharacter(next[0]) || std::string_view("($%'\"[").find(next[0]) != next.npos)) {
            const std::string word = object::toLower(name);
            if (word == "high") return highByte(unary());
            if (word == "low") return lowByte(unary());
            if (word == "abs") return wrapped(std::abs(constantOf(unary())));
            if (word == "sgn") return wrapped(std::clamp<int64_t>(constantOf(unary()), -1, 1));
        }
        return names_.valueOf(name);
    }

    // primary = "(" binary ")" | number | character | "$" | "[" stamp "]"
    Value primary() {
        if (rest_.empty()) throw SyntaxError("expected an expression");
        if (accept("(")) {
            const Value value = binary(1);
            if (!accept(")")) throw SyntaxError("expected ')'");
            return value;
        }
        if (accept("$")) return !rest_.empty() && digitValue(rest_[0]) < 16 ? digits(takeDigits(), 16) : names_.here();
        if (accept("%")) return digits(takeDigits(), 2);
        if (isDigit(rest_[0])) return number(object::toLower(takeDigits()));
        if (rest_[0] == '[' && rest_.find(']') != rest_.npos) return names_.valueOf(take(rest_.find(']') + 1));
        const std::string_view token = take(skipToken(rest_, 0, syntax_));
        const std::optional<std::string> text = unquote(token, syntax_);
        if (text && text->size() == 1) return static_cast<uint8_t>(text->front());
        if (text) throw SyntaxError("a character constant must hold one character");
        if (token[0] == '\'' || token[0] == '"') throw SyntaxError("the closing quote is missing");
        throw SyntaxError("unexpected " + object::inQuotes(token) + " in the expression");
    }

    std::string_view takeDigits() {
        return take(std::find_if_not(rest_.begin(), rest_.end(), isWordCharacter) - rest_.begin());
    }

    Value number(std::string_view text) const {
        if (text.starts_with("0x")) return digits(text.substr(2), 16);
        if (text.ends_with('h')) return digits(text.substr(0, text.size() - 1), 16);
        if (text.ends_with('b')) return digits(text.substr(0, text.size() - 1), 2);
        return text.starts_with("0b") ? digits(text.substr(2), 2) : digits(text, 10);
    }

    static Value digits(std::string_view text, int base) {
        if (text.empty()) throw SyntaxError("the number has no digits");
        int64_t number = 0;
        for (char c : text) {
            if (c == '_') continue;
            if (digitValue(c) >= base)
                throw SyntaxError(object::inQuotes(text) + " is not a number in base " + std::to_string(base));
            number = number * base + digitValue(c);
            if (number > 0xffffffff) throw SyntaxError("the number does not fit in 32 bits");
        }
        return wrapped(number);
    }

    Value apply(Operator op, Value left, Value right) {
        if (left.isConstant() && right.isConstant()) return wrapped(compute(op, left.offset, right.offset));
        if (op == Operator::Add)
            return left.isConstant() ? offsetBy(right, left.offset) : offsetBy(left, constantOf(right));
        if (op == Operator::Subtract && right.isConstant()) return offsetBy(left, -constantOf(right));
        if (op == Operator::And && left == 0xff) return lowByte(right);
        if ((op == Operator::And && right == 0xff) || (op == Operator::Remainder && right == 256)) return lowByte(left);
        if ((op == Operator::ShiftRight && right == 8) || (op == Operator::Divide && right == 256))
            return highByte(left);
        if (op != Operator::Subtract || left.isConstant() || left.part != Part::Whole || right.part != Part::Whole)
            refuseAddressArithmetic();
        const std::optional<int> distance = names_.distance(right.symbol, left.symbol);
        if (!distance) throw SyntaxError("only labels of the same proc or unit can be subtracted");
        return wrapped(int64_t{*distance} + left.offset - right.offset);
    }

    int64_t compute(Operator op, int64_t a, int64_t b) const {
        if ((op == Operator::Divide || op == Operator::Remainder) && b == 0) throw SyntaxError("division by zero");
        switch (op) {
        case Operator::Multiply: return a * b;
        case Operator::Divide: return a / b;
        case Operator::Remainder: return a % b;
        case Operator::Add: return a + b;
        case Operator::Subtract: return a - b;
        case Operator::ShiftLeft: return a << std::clamp<int64_t>(b, 0, 32);
        case Operator::ShiftRight: return a >> std::clamp<int64_t>(b, 0, 32);
        case Operator::And: return a & b;
        case Operator::Xor: return a ^ b;
        case Operator::Or: return a | b;
        case Operator::Equal: return a == b;
        case Operator::NotEqual: return a != b;
        case Operator::Less: return a < b;
        case Operator::Greater: return a > b;
        case Operator::LessOrEqual: return a <= b;
        case Operator::GreaterOrEqual: return a >= b;
        case Operator::LogicalAnd: return syntax_ == Syntax::Asm02 ? a & b : a && b;
        case Operator::LogicalOr: break;
        }
        return syntax_ == Syntax::Asm02 ? a | b : a || b;
    }

    std::string_view rest_;
    Syntax syntax_;
    Names& names_;
    int depth_ = 0;
};

bool isQuote(char c, Syntax syntax) { return c == '\'' || c == '"' || (c == '{' && syntax == Syntax::Asm02); }
bool hasEscapes(char quote, Syntax syntax) { return quote == '"' && syntax == Syntax::Zilog; }

char escapedCharacter(char c) {
    switch (c) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case '\\':
    case '\'':
    case '"': return c;
    default: throw SyntaxError("unknown escape " + object::inQuotes(std::string{'\\', c}));
    }
}

}  // namespace

Value evaluate(std::string_view text, Syntax syntax, Names& names) {
    return ExpressionParser(text, syntax, names).parse();
}

size_t nameLength(std::string_view text, Syntax syntax) {
    auto isAnywhere = [&](char c) {
        return isWordCharacter(c) || (syntax == Syntax::Zilog && (c == '.' || c == '?' || c == '@'));
    };
    if (text.empty() || isDigit(text[0]) || !isAnywhere(text[0])) return 0;
    size_t length = 1;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool isBang = c == '!' && syntax == Syntax::Asm02 && !text.substr(length).starts_with("!=");
        if (!isAnywhere(c) && c != '$' && !isBang) break;
    }
    return length;
}

size_t skipToken(std::string_view text, size_t index, Syntax syntax) {
    const char quote = text[index];
    if (!isQuote(quote, syntax)) return index + 1;
    if (quote == '\'' && index >= 2 && object::toLower(text.substr(index - 2, 2)) == "af") return index + 1;
    if (text.substr(index).starts_with(std::string(3, quote))) return index + 3;
    for (size_t i = index + 1; i < text.size(); ++i) {
        if (text[i] == quote) return i + 1;
        if (text[i] == '\\' && hasEscapes(quote, syntax)) ++i;
    }
    return text.size();
}

std::string_view withoutComment(std::string_view line, Syntax syntax) {
    size_t end = 0;
    while (end < line.size() && line[end] != ';') end = skipToken(line, end, syntax);
    return trim(line.substr(0, end));
}

std::vector<std::string_view> splitOperands(std::string_view text, Syntax syntax) {
    std::vector<std::string_view> operands;
    for (size_t begin = 0; begin < text.size();) {
        size_t end = begin;
        while (end < text.size() && text[end] != ',') end = skipToken(text, end, syntax);
        operands.push_back(trim(text.substr(begin, end - begin)));
        begin = end + 1;
    }
    return operands;
}

std::optional<std::string> unquote(std::string_view text, Syntax syntax) {
    if (text.size() < 2 || !isQuote(text[0], syntax) || text.back() != text[0] ||
        skipToken(text, 0, syntax) != text.size())
        return std::nullopt;
    std::string characters;
    for (size_t i = 1; i + 1 < text.size(); ++i)
        characters += text[i] == '\\' && hasEscapes(text[0], syntax) ? escapedCharacter(text[++i]) : text[i];
    return characters;
}

}  // namespace elfc::assemble
