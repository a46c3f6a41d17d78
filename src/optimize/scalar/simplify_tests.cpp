// Algebraic rules for comparisons, which serve Compare and Branch alike.
#include <algorithm>
#include <bit>

#include "ir/fold.h"
#include "optimize/analysis/range.h"
#include "optimize/scalar/simplify.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class TestRules {
public:
    using Result = std::optional<Test>;

    TestRules(const Test& test, Rewriter& rewriter)
        : condition_(test.condition),
          width_(test.left.width()),
          left_(test.left),
          right_(test.right),
          build_(rewriter) {}

    Result apply() {
        if (left_.isConstant() && right_.isConstant()) return {};
        if (left_.isConstant() || (left_.isAddress() && right_.instruction()))
            return Test{swapped(condition_), right_, left_};
        if (left_ == right_) return decided(holds(condition_, width_, 0, 0));
        if (left_.isAddress()) return ofAddress();
        if (const Result narrow = ofExtended()) return narrow;
        if (!right_.isConstant()) return isEquality(condition_) ? equalityOfValues() : std::nullopt;
        if (const auto answer = Range::compare(condition_, possibleValues(), Range::constant(width_, right_.bits())))
            return decided(*answer);
        return isEquality(condition_) ? equalityWithConstant() : orderWithConstant();
    }

private:
    static Test decided(bool answer) {
        const Value zero = Value::constant(Width::Byte, 0);
        return {answer ? Condition::Eq : Condition::Ne, zero, zero};
    }

    static Test test(Condition condition, Value left, uint64_t right) {
        return {condition, left, Value::constant(left.width(), right)};
    }

    Range possibleValues() const {
        if (definedBy(Op::Compare, left_) || definedBy(Op::FCompare, left_)) return Range::between(width_, 0, 1);
        const Instruction* extension = extensionOf(left_);
        if (!extension) return Range::full(width_);
        return Range::full(extension->operand(0).width()).resized(width_, extension->op == Op::SExt);
    }

    // No object lies at address zero or wraps around the end of memory. An import may be a number that the linker sets.
    Result ofAddress() const {
        const auto isInside = [](Value address) {
            return address.symbol()->linkage != Linkage::Imported &&
                   address.bits() < static_cast<uint64_t>(std::max(sizeOf(address.symbol()), 1));
        };
        if (left_.symbol() == right_.symbol() && isEquality(condition_))
            return decided(holds(condition_, width_, left_.bits(), right_.bits()));
        if (!isInside(left_) || isSigned(condition_)) return {};
        if (right_.isConstant(0)) return decided(holds(condition_, width_, 1, 0));
        if (left_.symbol() == right_.symbol() && right_.bits() <= static_cast<uint64_t>(sizeOf(left_.symbol())))
            return decided(holds(condition_, width_, left_.bits(), right_.bits()));
        if (right_.isAddress() && isEquality(condition_) && isInside(right_) && left_.symbol()->asFunction() &&
            right_.symbol()->asFunction())
            return decided(condition_ == Condition::Ne);
        return {};
    }

    Result ofExtended() {
        const Instruction* extension = extensionOf(left_);
        if (!extension) return {};
        const Value narrow = extension->operand(0);
        const bool isSignExtended = extension->op == Op::SExt;
        const Condition condition = isSignExtended ? condition_ : asUnsigned(condition_);
        if (const Instruction* other = definedBy(extension->op, right_)) {
            const Width common = std::max(narrow.width(), other->operand(0).width());
            return Test{condition, build_.resize(narrow, common, isSignExtended),
                        build_.resize(other->operand(0), common, isSignExtended)};
        }
        if (!right_.isConstant()) return {};
        const Value bound = Value::constant(narrow.width(), right_.bits());
        if (fold(extension->op, width_, {&bound, 1}) != right_) return {};
        return Test{condition, narrow, bound};
    }

    Result equalityOfValues() const {
        const Instruction* sum = definedBy(Op::Add, left_);
        if (!sum) return {};
        const Instruction* other = definedBy(Op::Add, right_);
        if (other && other->operand(0) == sum->operand(0) && sum->operand(1).isConstant() &&
            other->operand(1).isConstant())
            return Test{condition_, sum->operand(1), other->operand(1)};
        if (!hasOneUse(left_)) return {};
        if (right_.isAddress() && sum->operand(1).symbol() == right_.symbol())
            return test(condition_, sum->operand(0), right_.bits() - sum->operand(1).bits());
        if (other && hasOneUse(right_) && other->operand(1) == sum->operand(1))
            return Test{condition_, sum->operand(0), other->operand(0)};
        return {};
    }

    Result equalityWithConstant() {
        const uint64_t bits = right_.bits();
        const Instruction* inner = left_.instruction();
        if (!inner) return {};
        if (inner->op == Op::Compare)
            return (condition_ == Condition::Ne) == (bits == 0) ? testOf(left_) : testOf(left_).negated();
        if (inner->op == Op::FCompare && bits == 1) return test(negated(condition_), left_, 0);
        if (inner->op == Op::And && inner->operand(1).isConstant()) return ofMasked(*inner);
        if (!hasOneUse(left_) || !isPure(inner->op)) return {};
        const Value first = inner->operands().front();
        const Value second = inner->operands().back();
        if (bits == 0 && (inner->op == Op::Sub || inner->op == Op::Xor)) return Test{condition_, first, second};
        if (!second.isConstant()) return {};
        if (inner->op == Op::Add) return test(condition_, first, bits - second.bits());
        if (inner->op == Op::Xor) return test(condition_, first, bits ^ second.bits());
        const bool dropsPartOfByte = (inner->op == Op::LShr || inner->op == Op::AShr) && second.bits() % 8 != 0 &&
                                     second.bits() < static_cast<uint64_t>(bitsOf(width_));
        const uint64_t largest = maskOf(width_) >> (inner->op == Op::AShr ? 1 : 0);
        if (dropsPartOfByte && bits <= largest >> second.bits())
            return test(condition_, build_.binary(Op::And, first, ~0ULL << second.bits()), bits << second.bits());
        if (bits != 0) return {};
        const Condition below = condition_ == Condition::Eq ? Condition::ULt : Condition::UGe;
        if (inner->op == Op::UDiv && !second.isConstant(0)) return Test{below, first, second};
        if (inner->op == Op::SRem && std::has_single_bit(second.bits()))
            return test(condition_, build_.binary(Op::And, first, second.bits() - 1), 0);
        return {};
    }

    Result ofMasked(const Instruction& masking) {
        const Value value = masking.operand(0);
        const uint64_t mask = masking.operand(1).bits();
        const uint64_t bits = right_.bits();
        if (bits & ~mask) return decided(condition_ == Condition::Ne);
        if (bits != 0 && std::has_single_bit(mask)) return test(negated(condition_), left_, 0);
        if (mask == signBitOf(width_))
            return test(condition_ == Condition::Ne ? Condition::SLt : Condition::SGe, value, 0);
        // The mask moves instead of the value.
        if (const Result moved = hasOneUse(left_) && std::has_single_bit(mask)
                                     ? ofBitShiftedLeft(value, mask, condition_)
                                     : std::nullopt)
            return moved;
        const Instruction* shift = definedBy(Op::LShr, value);
        if (!shift || !hasOneUse(left_) || !hasOneUse(value)) return {};
        if (!shift->operand(1).isConstant()) {
            if (mask != 1) return {};
            const Value bit = build_.binary(Op::Shl, masking.operand(1), shift->operand(1));
            return test(condition_, build_.binary(Op::And, shift->operand(0), bit), 0);
        }
        const uint64_t count = shift->operand(1).bits();
        if (count >= static_cast<uint64_t>(bitsOf(width_)) || mask > maskOf(width_) >> count) return {};
        return test(condition_, build_.binary(Op::And, shift->operand(0), mask << count), bits << count);
    }

    // As in `row << x & 0x80`, compared with zero.
    Result ofBitShiftedLeft(Value value, uint64_t bit, Condition condition) {
        const Instruction* shift = definedBy(Op::Shl, value);
        if (!shift || !hasOneUse(value) || !shift->operand(0).instruction() || shift->operand(1).isConstant())
            return {};
        const Value mask = build_.binary(Op::LShr, Value::constant(width_, bit), shift->operand(1));
        return test(condition, build_.binary(Op::And, shift->operand(0), mask), 0);
    }

    // The difference of two narrow values cannot overflow, so its sign is their order.
    Result signOfDifference() const {
        const Instruction* difference = definedBy(Op::Sub, left_);
        if (!difference || right_.bits() > 1 || !extensionOf(difference->operand(0)) ||
            !extensionOf(difference->operand(1)))
            return {};
        const bool isLess = condition_ == Condition::SLt;
        const Condition order = right_.isConstant(0) ? condition_ : isLess ? Condition::SLe : Condition::SGt;
        return Test{order, difference->operand(0), difference->operand(1)};
    }

    // The bound is not one that decides the test.
    Result orderWithConstant() {
        const uint64_t bits = right_.bits();
        switch (condition_) {
        case Condition::ULe: return test(Condition::ULt, left_, bits + 1);
        case Condition::SLe: return test(Condition::SLt, left_, bits + 1);
        case Condition::UGt: return test(Condition::UGe, left_, bits + 1);
        case Condition::SGt: return test(Condition::SGe, left_, bits + 1);
        case Condition::SLt:
        case Condition::SGe:
            if (bits == 0 && definedBy(Op::Shl, left_))
                return ofBitShiftedLeft(left_, signBitOf(width_),
                                        condition_ == Condition::SLt ? Condition::Ne : Condition::Eq);
            return signOfDifference();
        default: break;
        }
        const bool isBelow = condition_ == Condition::ULt;
        if (bits == 1) return test(isBelow ? Condition::Eq : Condition::Ne, left_, 0);
        if (bits == maskOf(width_)) return test(isBelow ? Condition::Ne : Condition::Eq, left_, bits);
        if (bits == signBitOf(width_)) return test(isBelow ? Condition::SGe : Condition::SLt, left_, 0);
        return {};
    }

    Condition condition_;
    Width width_;
    Value left_;
    Value right_;
    Rewriter& build_;
};

}  // namespace

std::optional<Test> simplerTest(const Test& test, Rewriter& build) { return TestRules(test, build).apply(); }

}  // namespace elfc::optimize
