// Evaluates the C expressions that the debugger takes, as it reads them.
#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "debug/scanner.h"

namespace elfc::simulate {
namespace {

class ExpressionReader {
public:
    ExpressionReader(std::string_view text, DebugValues& values, const DebugValues::Names& names)
        : scanner_(text), values_(values), names_(names) {
        constexpr size_t kLongest = 1000;  // which bounds the nesting
        if (text.size() > kLongest) throw CommandError("The expression is too long.");
    }

    DebugValue readAll() {
        DebugValue value = expression();
        expectEnd();
        return value;
    }

    const DebugInfo::Type* readType() {
        const DebugInfo::Type* type = typeName();
        if (!type) type = idleIf(true, &ExpressionReader::expression).type;
        expectEnd();
        return type;
    }

private:
    using Kind = DebugInfo::Type::Kind;

    struct Operator {
        std::string_view spelling;
        int precedence = 0;
    };

    void expectEnd() {
        if (!scanner_.rest().empty()) scanner_.refuse();
    }

    const DebugInfo::Type* typeName() { return readTypeName(scanner_, values_, names_); }

    // Null, with nothing read, if something else is next.
    const DebugInfo::Type* typeNameIn(std::string_view opening, std::string_view closing) {
        const Scanner before = scanner_;
        const DebugInfo::Type* type = scanner_.accept(opening) ? typeName() : nullptr;
        type ? scanner_.expect(closing) : void(scanner_ = before);
        return type;
    }

    // What C would not evaluate assigns nothing, and may divide by zero.
    template <typename... Arguments>
    DebugValue idleIf(bool isIdle, DebugValue (ExpressionReader::*read)(Arguments...), Arguments... arguments) {
        const bool wasIdle = std::exchange(isIdle_, isIdle_ || isIdle);
        DebugValue value = (this->*read)(arguments...);
        isIdle_ = wasIdle;
        return value;
    }

    bool isTrue(const DebugValue& value) const { return values_.realOf(value) != 0; }
    DebugValue assign(const DebugValue& to, const DebugValue& from) { return isIdle_ ? to : values_.assign(to, from); }

    DebugValue inside(std::string_view closing) {
        DebugValue value = expression();
        scanner_.expect(closing);
        return value;
    }

    // expression = assignment {"," assignment}
    DebugValue expression() {
        DebugValue value = assignment();
        while (scanner_.accept(",")) value = assignment();
        return value;
    }

    // What stands before the `=`, if the sign of an assignment is next.
    std::optional<std::string_view> assignmentAhead() {
        for (const std::string_view op : {"", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}) {
            const std::string_view rest = scanner_.rest();
            if (rest.starts_with(std::string(op) + '=') && !rest.starts_with("==")) return op;
        }
        return std::nullopt;
    }

    // assignment = binary ["?" expression ":" assignment | [operator] "=" assignment | "=" string]
    DebugValue assignment() {
        DebugValue left = binary(0);
        if (scanner_.accept("?")) {
            const bool holds = isTrue(left);
            const DebugValue first = idleIf(!holds, &ExpressionReader::expression);
            scanner_.expect(":");
            const DebugValue second = idleIf(holds, &ExpressionReader::assignment);
            return holds ? first : second;
        }
        const std::optional<std::string_view> op = assignmentAhead();
        if (!op) return left;
        scanner_.skip(op->size() + 1);
        if (op->empty() && scanner_.rest().starts_with('"')) {
            const std::string text = scanner_.quoted();
            return isIdle_ ? left : values_.assignText(left, text);
        }
        const DebugValue right = assignment();
        return assign(left, op->empty() ? right : apply(*op, left, right));
    }

    DebugValue binary(int weakest) {
        // Each comes before any that it starts with.
        static constexpr auto kOperators = std::to_array<Operator>({{"||", 0},
                                                                    {"&&", 1},
                                                                    {"|", 2},
                                                                    {"^", 3},
                                                                    {"&", 4},
                                                                    {"==", 5},
                                                                    {"!=", 5},
                                                                    {"<<", 7},
                                                                    {">>", 7},
                                                                    {"<=", 6},
                                                                    {">=", 6},
                                                                    {"<", 6},
                                                                    {">", 6},
                                                                    {"@", 8},
                                                                    {"+", 9},
                                                                    {"-", 9},
                                                                    {"*", 10},
                                                                    {"/", 10},
                                                                    {"%", 10}});
        DebugValue left = unary();
        for (;;) {
            const auto op = std::ranges::find_if(
                kOperators, [&](const Operator& each) { return scanner_.rest().starts_with(each.spelling); });
            if (op == kOperators.end() || op->precedence < weakest || assignmentAhead()) return left;
            scanner_.expect(op->spelling);
            const bool isDecided = op->precedence <= 1 && isTrue(left) == (op->spelling == "||");
            left = apply(op->spelling, left, idleIf(isDecided, &ExpressionReader::binary, op->precedence + 1));
        }
    }

    static bool points(const DebugValue& value) {
        return value.type->kind == Kind::Pointer || value.type->kind == Kind::Array;
    }

    template <typename Number>
    static std::optional<bool> test(std::string_view op, Number left, Number right) {
        if (op == "==" || op == "!=") return (left == right) == (op == "==");
        if (op == "<" || op == ">") return op == "<" ? left < right : left > right;
        if (op == "<=" || op == ">=") return op == "<=" ? left <= right : left >= right;
        if (op == "&&" || op == "||") return op == "&&" ? left != 0 && right != 0 : left != 0 || right != 0;
        return std::nullopt;
    }

    DebugValue apply(std::string_view op, const DebugValue& left, const DebugValue& right) {
        if (op == "@") return objectAt(values_.arrayOf(left.type, values_.integerOf(right)), addressOf(left));
        if (left.type->kind == Kind::Floating || right.type->kind == Kind::Floating)
            return applyToReals(op, values_.realOf(left), values_.realOf(right));
        if (op == "+" && points(right) && !points(left)) return apply(op, right, left);
        if (points(left) && (op == "+" || op == "-")) {
            const int size = std::max(left.type->target->size, 1);
            const int64_t base = values_.integerOf(left), other = values_.integerOf(right) & 0xFFFF;
            if (op == "-" && points(right)) return values_.integer((base - other) / size);
            const auto moved = static_cast<uint16_t>(base + (op == "+" ? size : -size) * other);
            return values_.pointerTo(left.type->target, object::inSegment(left.segment, moved));
        }
        const auto sizeOf = [](const DebugValue& value) { return points(value) ? 2 : std::max(value.type->size, 2); };
        const bool isShift = op == "<<" || op == ">>";
        const int size = isShift ? sizeOf(left) : std::max(sizeOf(left), sizeOf(right));
        const auto staysSigned = [&](const DebugValue& value) {
            return value.type->isSigned || sizeOf(value) < size || (!points(value) && value.type->size < size) ||
                   (value.bitCount && value.bitCount < 8 * size);
        };
        const bool isSigned = staysSigned(left) && (isShift || staysSigned(right));
        const auto converted = [&](const DebugValue& value) {
            return values_.integer(values_.integerOf(value), size, isSigned).number;
        };
        const int64_t a = converted(left), b = converted(right);
        if (const std::optional<bool> truth = isSigned ? test(op, a, b) : test<uint64_t>(op, a, b))
            return values_.integer(*truth);
        return values_.integer(isIdle_ ? 1 : static_cast<int64_t>(compute(op[0], a, b, isSigned)), size, isSigned);
    }

    static uint64_t compute(char op, uint64_t left, uint64_t right, bool isSigned) {
        const auto signedLeft = static_cast<int64_t>(left), signedRight = static_cast<int64_t>(right);
        switch (op) {
        case '+': return left + right;
        case '-': return left - right;
        case '*': return left * right;
        case '&': return left & right;
        case '|': return left | right;
        case '^': return left ^ right;
        case '<': return left << (right & 63);
        case '>': return isSigned ? signedLeft >> (right & 63) : left >> (right & 63);
        default: break;
        }
        if (right == 0) throw CommandError("Division by zero");
        if (!isSigned) return op == '/' ? left / right : left % right;
        if (signedRight == -1) return op == '/' ? 0 - left : 0;
        return op == '/' ? signedLeft / signedRight : signedLeft % signedRight;
    }

    DebugValue applyToReals(std::string_view op, double left, double right) {
        if (const std::optional<bool> truth = test(op, left, right)) return values_.integer(*truth);
        if (op == "+" || op == "-") return values_.floating(op == "+" ? left + right : left - right);
        if (op == "*" || op == "/") return values_.floating(op == "*" ? left * right : left / right);
        throw CommandError("Integer-only operation " + std::string(op) + ".");
    }

    static LongAddress addressOf(const DebugValue& value) {
        if (!value.address || value.bitCount) throw CommandError("That value is not located in memory.");
        return object::inSegment(value.segment, *value.address);
    }

    DebugValue target(const DebugValue& pointer) {
        if (!points(pointer) || pointer.type->target->kind == Kind::Void)
            throw CommandError("Attempt to take contents of a non-pointer value.");
        return objectAt(pointer.type->target, values_.asAddress(pointer));
    }

    static std::optional<DebugValue> findMember(const DebugValue& record, const std::string& wanted) {
        for (const DebugInfo::Member& member : record.type->members) {
            if (member.name == wanted) return memberOf(record, member);
            if (!member.name.empty()) continue;
            if (const std::optional<DebugValue> inner = findMember(memberOf(record, member), wanted)) return inner;
        }
        return std::nullopt;
    }

    DebugValue unary() {
        if (const DebugInfo::Type* type = typeNameIn("(", ")")) return values_.converted(unary(), type);
        if (const DebugInfo::Type* type = typeNameIn("{", "}")) return objectAt(type, values_.asAddress(unary()));
        if (const std::optional<std::string_view> op = acceptIncrement()) {
            const DebugValue object = unary();
            return assign(object, apply(*op, object, values_.integer(1)));
        }
        if (scanner_.accept("*")) return target(unary());
        if (scanner_.accept("+")) return apply("+", values_.integer(0), unary());
        if (scanner_.accept("-")) return apply("-", values_.integer(0), unary());
        if (scanner_.accept("~")) return apply("^", values_.integer(-1), unary());
        if (scanner_.accept("!")) return apply("==", values_.integer(0), unary());
        if (scanner_.accept("&")) {
            const DebugValue object = unary();
            return values_.pointerTo(object.type, addressOf(object));
        }
        if (scanner_.nextName() != "sizeof") return postfix();
        scanner_.name();
        const DebugInfo::Type* type = typeNameIn("(", ")");
        if (!type) type = idleIf(true, &ExpressionReader::unary).type;
        if (type->size == 0) throw CommandError("The type " + type->name + " has no size.");
        return values_.integer(type->size, 2, false);
    }

    std::optional<std::string_view> acceptIncrement() {
        if (scanner_.accept("++")) return "+";
        if (scanner_.accept("--")) return "-";
        return std::nullopt;
    }

    DebugValue postfix() {
        for (DebugValue value = primary();;) {
            if (scanner_.accept("[")) {
                value = target(apply("+", value, inside("]")));
            } else if (scanner_.accept(".") || scanner_.accept("->")) {
                const std::string wanted = scanner_.name();
                const std::optional<DebugValue> member = findMember(points(value) ? target(value) : value, wanted);
                if (!member) throw CommandError("There is no member named " + wanted + ".");
                value = *member;
            } else if (const std::optional<std::string_view> op = acceptIncrement()) {
                const DebugValue before = values_.converted(value, value.type);
                assign(value, apply(*op, before, values_.integer(1)));
                value = before;
            } else if (scanner_.rest().starts_with('(')) {
                throw CommandError("The debugger cannot call functions.");
            } else {
                return value;
            }
        }
    }

    DebugValue primary() {
        if (scanner_.accept("(")) return inside(")");
        const std::string_view rest = scanner_.rest();
        if (rest.starts_with('\'')) {
            const std::string character = scanner_.quoted();
            if (character.size() != 1) throw CommandError("Invalid character constant.");
            return values_.integer(character[0], 1, values_.hasSignedChar);
        }
        if (!rest.empty() && std::isdigit(static_cast<uint8_t>(rest[0]))) return scanner_.number(values_);
        return names_.value(scanner_.name());
    }

    Scanner scanner_;
    DebugValues& values_;
    const DebugValues::Names& names_;
    bool isIdle_ = false;
};

}  // namespace

DebugValue DebugValues::evaluate(std::string_view expression, const Names& names) {
    return ExpressionReader(expression, *this, names).readAll();
}

const DebugInfo::Type* DebugValues::typeOf(std::string_view expressionOrType, const Names& names) {
    return ExpressionReader(expressionOrType, *this, names).readType();
}

}  // namespace elfc::simulate
