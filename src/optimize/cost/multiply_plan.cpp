// A search over the ways to make a factor smaller. Its depth is bounded by the number of bits.
#include "optimize/cost/multiply_plan.h"

#include <bit>

namespace elfc::optimize {

using namespace ir;

namespace {

Value upperHalfOf(Value factor) {
    const auto half = static_cast<Width>(bytesOf(factor.width()) / 2);
    return Value::constant(half, factor.bits() >> bitsOf(half));
}

}  // namespace

bool MultiplyPlanner::isCheaper(Cost a, Cost b) const {
    return rate_ ? rate_->price(a) < rate_->price(b) : a.cycles < b.cycles;
}

MultiplyPlanner::Plan MultiplyPlanner::plan(Value factor) {
    const Width width = factor.width();
    const uint64_t bits = factor.bits();
    if (bits <= 1) return {};
    if (const auto known = plans_.find({width, bits}); known != plans_.end()) return known->second;

    Plan best;
    const auto consider = [&](Step step, uint64_t simplerBits, int count, Cost cost) {
        const Value simpler = Value::constant(width, simplerBits);
        cost = cost + plan(simpler).cost;
        if (best.step == Step::None || isCheaper(cost, best.cost)) best = {step, simpler, count, cost};
    };
    const Cost add = costs_.add[width];
    if (const int zeros = std::countr_zero(bits); zeros > 0) {
        consider(Step::Shift, bits >> zeros, zeros, shiftCost(costs_, Op::Shl, width, zeros));
    } else {
        consider(Step::AddValue, bits - 1, 0, add);
        consider(Step::SubtractValue, bits + 1, 0, add);
        for (int count = 1; bits <= maskOf(Width::Word) && bits >> count > 0; ++count) {
            const uint64_t power = uint64_t{1} << count;
            const Cost cost = shiftCost(costs_, Op::Shl, width, count) + add;
            if (bits % (power + 1) == 0) consider(Step::AddShifted, bits / (power + 1), count, cost);
            if (count > 1 && bits % (power - 1) == 0) consider(Step::SubtractShifted, bits / (power - 1), count, cost);
        }
    }
    if (bits > signBitOf(width)) consider(Step::Negate, 0 - bits, 0, add);
    if (width != Width::Byte) {
        const Value upper = upperHalfOf(factor);
        if (!upper.isConstant(0))
            consider(Step::AddUpperHalf, bits & maskOf(upper.width()), 0, cost(upper) + costs_.add[upper.width()]);
    }
    if (width == Width::Long && bits > maskOf(Width::Byte)) {
        const Plan other = planByBytes(factor);
        if (isCheaper(other.cost, best.cost)) best = other;
    }
    return plans_[{width, bits}] = best;
}

// Takes a bit from every byte of the factor at once. A shift by whole bytes only renames them, so the product shifts
// at most eight times, and the terms for the upper bytes are shorter.
MultiplyPlanner::Plan MultiplyPlanner::planByBytes(Value factor) const {
    const Width width = factor.width();
    const uint64_t bits = factor.bits();
    if (bits <= 1) return {};
    const auto from = [&](Step step, uint64_t simplerBits, int count, Cost cost, int lowestBit) {
        const Value simpler = Value::constant(width, simplerBits);
        const int size = bytesOf(width);
        const int used = size - lowestBit / 8;
        const Cost share{cost.cycles * used / size, cost.bytes * used / size};
        return Plan{step, simpler, count, share + planByBytes(simpler).cost, true};
    };
    constexpr uint64_t firstBits = 0x01010101;
    const int lowest = std::countr_zero(bits);
    if (bits & firstBits) {
        if (std::has_single_bit(bits)) return from(Step::Shift, 1, lowest, {}, lowest);
        const int bit = std::countr_zero(bits & firstBits);
        const uint64_t term = uint64_t{1} << bit;
        const uint64_t byte = bits >> bit & 0xFF;
        if (byte % 4 == 3 && byte != 3) return from(Step::SubtractValue, bits + term, bit, costs_.add[width], bit);
        return from(Step::AddValue, bits - term, bit, costs_.add[width], bit);
    }
    int count = 1;
    while (!(bits >> count & firstBits)) ++count;
    return from(Step::Shift, bits >> count, count, shiftCost(costs_, Op::Shl, width, count), lowest);
}

Value MultiplyPlanner::emit(Rewriter& build, Value value, Value factor, const Plan& chosen) {
    if (chosen.step == Step::None) return factor.isConstant(0) ? factor : value;
    const Value product =
        emit(build, value, chosen.simpler, chosen.isByBytes ? planByBytes(chosen.simpler) : plan(chosen.simpler));
    const bool addsValue = chosen.step == Step::AddValue || chosen.step == Step::SubtractValue;
    const Value shifted = build.binary(Op::Shl, addsValue ? value : product, chosen.count);
    switch (chosen.step) {
    case Step::AddValue: return build.binary(Op::Add, product, shifted);
    case Step::SubtractValue: return build.binary(Op::Sub, product, shifted);
    case Step::AddShifted: return build.binary(Op::Add, shifted, product);
    case Step::SubtractShifted: return build.binary(Op::Sub, shifted, product);
    case Step::Negate: return build.negate(product);
    case Step::AddUpperHalf: {
        const Value upper = upperHalfOf(factor);
        const Value upperProduct = emit(build, build.resize(value, upper.width()), upper);
        return build.binary(Op::Add, product,
                            build.binary(Op::Shl, build.resize(upperProduct, value.width()), bitsOf(upper.width())));
    }
    default: return shifted;
    }
}

}  // namespace elfc::optimize
