// Algebraic rules for arithmetic, logic, shifts and changes of width.
#include <algorithm>
#include <bit>

#include "ir/fold.h"
#include "optimize/scalar/simplify.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class ArithmeticRules {
public:
    using Result = std::optional<Value>;

    ArithmeticRules(const Instruction& instruction, Rewriter& rewriter)
        : op_(instruction.op),
          width_(instruction.width()),
          left_(instruction.operands().front()),
          right_(instruction.operands().back()),
          build_(rewriter) {}

    Result apply() {
        if (op_ == Op::Add) return add();
        if (op_ == Op::Sub) return subtract();
        if (op_ == Op::Mul) return multiply();
        if (isDivision(op_)) return divide();
        if (isBitwise(op_)) return bitwise();
        if (isShift(op_)) return shift();
        if (op_ == Op::Trunc) return truncate();
        if (isResize(op_)) return extend();
        return floating();
    }

private:
    Value constant(uint64_t bits) const { return Value::constant(width_, bits); }

    static std::optional<Value> negationOf(Value value) {
        const Instruction* difference = definedBy(Op::Sub, value);
        return difference && difference->operand(0).isConstant(0) ? Result(difference->operand(1)) : std::nullopt;
    }

    // (x op a) op b is x op (a op b).
    Result mergeConstants() {
        const Instruction* inner = definedBy(op_, left_);
        if (!inner) return {};
        const Value constants[] = {inner->operand(1), right_};
        const Result merged = fold(op_, width_, constants);
        return merged ? Result(build_.binary(op_, inner->operand(0), *merged)) : std::nullopt;
    }

    Result add() {
        if (right_.isConstant(0)) return left_;
        if (const Result merged = mergeConstants()) return merged;
        if (left_ == right_) return build_.binary(Op::Shl, left_, 1);
        for (const auto& [a, b] : {std::pair(left_, right_), std::pair(right_, left_)}) {
            const Instruction* difference = definedBy(Op::Sub, a);
            if (!difference) continue;
            const Value from = difference->operand(0);
            if (difference->operand(1) == b) return from;
            if (from.isConstant(0) || (from.isConstant() && !b.instruction()))
                return build_.binary(Op::Sub, build_.binary(Op::Add, b, from), difference->operand(1));
        }
        return {};
    }

    Result subtract() {
        if (left_ == right_) return constant(0);
        if (right_.isConstant()) return build_.binary(Op::Add, left_, 0 - right_.bits());
        if (const Result negated = negationOf(right_)) return build_.binary(Op::Add, left_, *negated);
        if (const Instruction* sum = definedBy(Op::Add, left_)) {
            if (sum->operand(0) == right_) return sum->operand(1);
            if (sum->operand(1) == right_) return sum->operand(0);
            if (right_.isAddress() && sum->operand(1).symbol() == right_.symbol())
                return build_.binary(Op::Add, sum->operand(0), sum->operand(1).bits() - right_.bits());
        }
        if (const Instruction* difference = definedBy(Op::Sub, right_)) {
            if (difference->operand(0) == left_) return difference->operand(1);
            if (left_.isConstant(0) && hasOneUse(right_))
                return build_.binary(Op::Sub, difference->operand(1), difference->operand(0));
        }
        return {};
    }

    Result multiply() {
        if (!right_.isConstant()) return {};
        if (right_.isConstant(0)) return right_;
        if (right_.isConstant(~0ULL)) return build_.negate(left_);
        if (std::has_single_bit(right_.bits())) return build_.binary(Op::Shl, left_, std::countr_zero(right_.bits()));
        if (const Instruction* wide = extensionOf(left_); definedBy(Op::Compare, wide ? wide->operand(0) : left_))
            return build_.binary(Op::And, build_.negate(left_), right_);
        if (!hasOneUse(left_)) return {};
        if (const auto inner = fixedShift(Op::Shl, left_))
            return build_.binary(Op::Mul, inner->value, right_.bits() << inner->constant.bits());
        return mergeConstants();
    }

    Result divide() {
        const bool isRemainder = op_ == Op::URem || op_ == Op::SRem;
        const bool isUnsigned = op_ == Op::UDiv || op_ == Op::URem;
        if (right_.isConstant(1)) return isRemainder ? constant(0) : left_;
        if (!isUnsigned)
            return right_.isConstant(~0ULL) ? Result(isRemainder ? constant(0) : build_.negate(left_)) : Result();
        const auto power = definedBy(Op::Shl, right_);
        const bool isVariablePower = power && power->operand(0).isConstant(1);
        if (!isVariablePower && !(right_.isConstant() && std::has_single_bit(right_.bits()))) return {};
        if (isRemainder) return build_.binary(Op::And, left_, build_.binary(Op::Sub, right_, 1));
        if (isVariablePower) return build_.binary(Op::LShr, left_, power->operand(1));
        return build_.binary(Op::LShr, left_, std::countr_zero(right_.bits()));
    }

    Result bitwise() {
        if (left_ == right_) return op_ == Op::Xor ? constant(0) : left_;
        if (right_.isConstant(0)) return op_ == Op::And ? right_ : left_;
        if (right_.isConstant(~0ULL) && op_ != Op::Xor) return op_ == Op::And ? left_ : right_;
        if (const Result merged = mergeConstants()) return merged;
        for (const auto& [a, b] : {std::pair(left_, right_), std::pair(right_, left_)}) {
            const Instruction* inner = a.instruction();
            if (!inner || !isBitwise(inner->op) || (inner->operand(0) != b && inner->operand(1) != b)) continue;
            if (inner->op == op_) return op_ == Op::Xor ? inner->operand(inner->operand(0) == b ? 1 : 0) : a;
            if (inner->op != Op::Xor && op_ != Op::Xor) return b;
        }
        if (op_ == Op::Xor && right_.isConstant(1) && definedBy(Op::Compare, left_))
            return build_.compare(testOf(left_).negated());
        if (const Result narrow = bitwiseOfExtended()) return narrow;
        if (const Result shorter = mergeMasked()) return shorter;
        return op_ == Op::And && right_.isConstant() ? mask() : std::nullopt;
    }

    // (m & a) | (m & b) is m & (a | b), and (m & a) | (~m & b) is b ^ (m & (a ^ b)). Both hold for ^ too.
    Result mergeMasked() {
        const Instruction* first = definedBy(Op::And, left_);
        const Instruction* second = definedBy(Op::And, right_);
        if (op_ == Op::And || !first || !second || !hasOneUse(left_) || !hasOneUse(right_)) return {};
        for (const auto& [one, other] : {std::pair(first, second), std::pair(second, first)}) {
            for (const auto& [i, k] : {std::pair(0, 0), std::pair(0, 1), std::pair(1, 0), std::pair(1, 1)}) {
                const Value mask = one->operand(i);
                const Value a = one->operand(1 - i);
                const Value b = other->operand(1 - k);
                if (!mask.instruction()) continue;
                if (other->operand(k) == mask) return build_.binary(Op::And, mask, build_.binary(op_, a, b));
                const auto inverse = withConstant(Op::Xor, other->operand(k));
                if (inverse && inverse->value == mask && inverse->constant.isConstant(~0ULL))
                    return build_.binary(Op::Xor, b, build_.binary(Op::And, mask, build_.binary(Op::Xor, a, b)));
            }
        }
        return {};
    }

    Result bitwiseOfExtended() {
        for (const auto& [a, b] : {std::pair(left_, right_), std::pair(right_, left_)}) {
            const Instruction* extension = extensionOf(a);
            if (!extension) continue;
            const Width narrow = extension->operand(0).width();
            const Instruction* other = definedBy(Op::ZExt, b);
            const bool isSmall =
                other ? other->operand(0).width() <= narrow : b.isConstant() && b.bits() <= maskOf(narrow);
            const bool isZeroExtended = extension->op == Op::ZExt;
            if (op_ == Op::And ? isZeroExtended || isSmall : isZeroExtended && isSmall)
                return build_.resize(build_.binary(op_, extension->operand(0), build_.resize(b, narrow)), width_);
        }
        return {};
    }

    Result mask() {
        const uint64_t bits = right_.bits();
        if (definedBy(Op::Compare, left_)) return bits & 1 ? left_ : constant(0);
        for (Width narrow : {Width::Byte, Width::Word, Width::Long})
            if (bits == maskOf(narrow)) return build_.resize(build_.resize(left_, narrow), width_);
        for (Op op : {Op::Or, Op::Xor})
            if (const auto inner = withConstant(op, left_); inner && !(inner->constant.bits() & bits))
                return build_.binary(Op::And, inner->value, right_);
        if (const auto inner = fixedShift(Op::AShr, left_); inner && bits <= maskOf(width_) >> inner->constant.bits())
            return build_.binary(Op::And, build_.binary(Op::LShr, inner->value, inner->constant), right_);
        return {};
    }

    std::optional<WithConstant> fixedShift(Op op, Value value) const {
        const auto shift = withConstant(op, value);
        return shift && shift->constant.bits() < static_cast<uint64_t>(bitsOf(width_)) ? shift : std::nullopt;
    }

    Result shift() {
        if (right_.isConstant(0) || left_.isConstant(0)) return left_;
        const Instruction* extension = extensionOf(left_);
        if (op_ == Op::AShr && definedBy(Op::ZExt, left_)) return build_.binary(Op::LShr, left_, right_);
        if (!right_.isConstant()) return {};
        const int bits = bitsOf(width_);
        const int count = static_cast<int>(right_.bits());
        const auto shifted = [&](Value value, int by) {
            if (by >= bitsOf(value.width()) && op_ != Op::AShr) return Value::constant(value.width(), 0);
            return build_.binary(op_, value, std::min(by, bitsOf(value.width()) - 1));
        };
        if (count >= bits) return shifted(left_, count);
        if (extension && op_ == (extension->op == Op::ZExt ? Op::LShr : Op::AShr))
            return build_.resize(shifted(extension->operand(0), count), width_, op_ == Op::AShr);
        if (!hasOneUse(left_)) return {};
        if (const auto inner = fixedShift(op_, left_))
            return shifted(inner->value, count + static_cast<int>(inner->constant.bits()));
        if (const auto product = withConstant(Op::Mul, left_); product && op_ == Op::Shl)
            return build_.binary(Op::Mul, product->value, product->constant.bits() << count);
        return shiftBack(count);
    }

    // Shifts in opposite directions are one shift and a mask.
    Result shiftBack(int count) {
        const Op innerOp = op_ == Op::Shl ? Op::LShr : Op::Shl;
        const auto inner = fixedShift(innerOp, left_);
        if (!inner) return {};
        const int innerCount = static_cast<int>(inner->constant.bits());
        if (op_ == Op::AShr) {
            for (Width narrow : {Width::Byte, Width::Word})
                if (count == innerCount && count == bitsOf(width_) - bitsOf(narrow))
                    return build_.resize(build_.resize(inner->value, narrow), width_, true);
            return {};
        }
        if (count != innerCount && (count % 8 == 0 || innerCount % 8 == 0)) return {};  // a shift by bytes is free
        const uint64_t all = maskOf(width_);
        const uint64_t kept = op_ == Op::Shl ? all >> innerCount << count : (all << innerCount & all) >> count;
        const Value moved =
            build_.binary(count > innerCount ? op_ : innerOp, inner->value, std::abs(count - innerCount));
        return build_.binary(Op::And, moved, kept);
    }

    Result truncate() {
        const Instruction* inner = left_.instruction();
        if (!inner) return {};
        if (isResize(inner->op)) return build_.resize(left_, width_);
        if (!isModular(inner->op) && inner->op != Op::Shl) return {};
        const Value operand = inner->operand(1);
        if (inner->op == Op::Shl) {
            if (!operand.isConstant()) return {};
            if (operand.bits() >= static_cast<uint64_t>(bitsOf(width_))) return constant(0);
            return hasOneUse(left_) ? Result(build_.binary(Op::Shl, build_.resize(inner->operand(0), width_), operand))
                                    : std::nullopt;
        }
        if (!hasOneUse(left_) || operand.isAddress() || inner->operand(0).isAddress()) return {};
        const Value first = build_.resize(inner->operand(0), width_);
        return build_.binary(inner->op, first, build_.resize(operand, width_));
    }

    Result extend() {
        const Instruction* inner = extensionOf(left_);
        if (inner && (inner->op == op_ || inner->op == Op::ZExt))
            return build_.resize(inner->operand(0), width_, inner->op == Op::SExt);
        if (op_ == Op::SExt && definedBy(Op::Compare, left_)) return build_.resize(left_, width_);
        return {};
    }

    Result floating() {
        if (op_ == Op::FDiv && right_.isConstant()) {
            // The reciprocal of a power of two is exact.
            constexpr uint64_t fraction = 0x7FFFFF;
            const uint64_t exponent = right_.bits() >> 23 & 0xFF;
            if (!(right_.bits() & fraction) && exponent >= 1 && exponent <= 253)
                return build_.binary(Op::FMul, left_, (right_.bits() & signBitOf(width_)) | (254 - exponent) << 23);
        }
        const Instruction* extension = extensionOf(left_);
        if (!extension || left_.width() == Width::Word) return {};
        if (op_ != Op::SIntToFloat && !(op_ == Op::UIntToFloat && extension->op == Op::ZExt)) return {};
        const bool isSigned = extension->op == Op::SExt;
        const Value source = extension->operand(0);
        return build_.make(isSigned ? Op::SIntToFloat : Op::UIntToFloat, width_,
                           {build_.resize(source, std::max(source.width(), Width::Word), isSigned)});
    }

    Op op_;
    Width width_;
    Value left_;
    Value right_;
    Rewriter& build_;
};

}  // namespace

std::optional<Value> simplerArithmetic(const Instruction& instruction, Rewriter& build) {
    return ArithmeticRules(instruction, build).apply();
}

}  // namespace elfc::optimize
