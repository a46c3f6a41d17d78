// Selection of arithmetic.
//
// Bytes that are known constants are left out of operations, and pick narrower routines for products and quotients. A
// shift renames whole bytes, and moves the remaining bits the shorter way round.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "codegen/select/prices.h"
#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

// How many bytes are left without the leading zeros.
size_t unsignedSize(const Bytes& value) {
    size_t size = value.size();
    while (size > 1 && value[size - 1].isConstant(0)) --size;
    return size;
}

bool fitsSignedWord(ir::Value value) {
    if (value.isConstant()) return value.signedBits() == ir::signExtend(value.bits(), ir::Width::Word);
    const ir::Instruction* extension = value.instruction();
    if (!extension || (extension->op != ir::Op::SExt && extension->op != ir::Op::ZExt)) return false;
    return extension->operand(0).width() <= (extension->op == ir::Op::SExt ? ir::Width::Word : ir::Width::Byte);
}

bool dividesSigned(ir::Op op) { return op == ir::Op::SDiv || op == ir::Op::SRem; }

bool isPositiveWord(ir::Value value) {
    return fitsSignedWord(value) &&
           (value.isConstant() ? value.signedBits() > 0 : value.instruction()->op == ir::Op::ZExt);
}

// What the high word of a float has more than that of 1.0, if it is a power of two that __fscale takes.
std::optional<uint64_t> scaleOf(const Bytes& factor) {
    constexpr int fractionBits = 23, bias = 127, mostSteps = 63;
    const std::optional<uint64_t> bits = constantValue(factor);
    if (!bits || std::countr_zero(*bits) < fractionBits) return std::nullopt;
    if (std::abs(static_cast<int>(*bits >> fractionBits & 0xFF) - bias) > mostSteps) return std::nullopt;
    return (*bits - std::bit_cast<uint32_t>(1.0F)) >> 16;
}

// The result of a logic operation on one byte, if it takes no instruction.
std::optional<Byte> trivialLogic(OpKind kind, Byte left, Byte right) {
    if (!right.isConstant()) return std::nullopt;
    if (left.isConstant()) {
        const int a = left.offset;
        const int b = right.offset;
        return Byte::constant(kind == OpKind::And ? a & b : kind == OpKind::Or ? a | b : a ^ b);
    }
    if (right.isConstant(kind == OpKind::And ? 0xff : 0)) return left;
    if (kind != OpKind::Xor && right.isConstant(kind == OpKind::And ? 0 : 0xff)) return right;
    return std::nullopt;
}

// The sum of two bytes where the linker can work it out. Only the first of a chain of additions knows its carry.
std::optional<Byte> linkTimeSum(Byte left, Byte right) {
    if (left.isConstant() && right.isConstant()) return Byte::constant(left.offset + right.offset);
    if (left.kind == Byte::Kind::Low && right.isConstant()) return left.plus(right.offset);
    return std::nullopt;
}

OpKind shiftKindOf(ir::Op op) {
    if (op == ir::Op::Shl) return OpKind::ShiftLeft;
    return op == ir::Op::LShr ? OpKind::ShiftRight : OpKind::ShiftRightSigned;
}

// The value that an Or turns, if its operands are the two shifts that do so.
struct Rotation {
    ir::Value value;
    int leftBits = 0;
};

std::optional<Rotation> rotationOf(const ir::Instruction& merge) {
    const int bits = ir::bitsOf(merge.width());
    std::array<const ir::Instruction*, 2> shifts{merge.operand(0).instruction(), merge.operand(1).instruction()};
    for (const ir::Instruction*& shift : shifts) {
        // A shift that leaves few bits has been narrowed.
        const ir::Instruction* cut = shift && shift->op == ir::Op::ZExt ? shift->operand(0).instruction() : nullptr;
        const ir::Instruction* narrowed = cut && cut->op == ir::Op::Trunc ? cut->operand(0).instruction() : nullptr;
        if (narrowed && narrowed->op == ir::Op::LShr && narrowed->operand(1).isConstant() &&
            narrowed->operand(1).offset() >= bits - ir::bitsOf(cut->width()))
            shift = narrowed;
        if (!shift || !isShift(shift->op) || shift->width() != merge.width() || shift->users().size() != 1 ||
            !shift->operand(1).isConstant())
            return std::nullopt;
    }
    if (shifts[0]->op != ir::Op::Shl) std::swap(shifts[0], shifts[1]);
    const auto left = static_cast<int>(shifts[0]->operand(1).bits());
    if (shifts[0]->op != ir::Op::Shl || shifts[1]->op != ir::Op::LShr ||
        shifts[0]->operand(0) != shifts[1]->operand(0) || left >= bits ||
        !shifts[1]->operand(1).isConstant(bits - left))
        return std::nullopt;
    return Rotation{shifts[0]->operand(0), left};
}

// As in `bits >> n & 1`.
bool picksOneBit(const ir::Instruction& shift) {
    const ir::Instruction* user = shift.users().size() == 1 ? shift.users()[0] : nullptr;
    return shift.op != ir::Op::Shl && user && user->op == ir::Op::And && user->operand(1).isConstant(1);
}

}  // namespace

bool hasWideSignedDivisor(const ir::Module& module) {
    for (const ir::Function* function : module.functions())
        for (const ir::Block* block : function->blocks())
            for (const ir::Instruction* instruction : *block)
                if (dividesSigned(instruction->op) && instruction->width() == ir::Width::Long &&
                    !isPositiveWord(instruction->operand(1)))
                    return true;
    return false;
}

Bytes Selector::selectArithmetic(const ir::Instruction& instruction) {
    const auto size = static_cast<size_t>(ir::bytesOf(instruction.width()));
    const auto binary = [&](auto operation) {
        const Bytes left = bytesOf(instruction.operand(0));
        return operation(left, bytesOf(instruction.operand(1)));
    };
    const auto logical = [&](OpKind kind) {
        return binary([&](const Bytes& a, const Bytes& b) { return logic(kind, a, b); });
    };
    const auto additive = [&](OpKind kind) {
        return binary([&](const Bytes& a, const Bytes& b) { return sum(kind, a, b); });
    };
    const auto routine = [&](std::string_view name) {
        return binary([&](const Bytes& a, const Bytes& b) { return callRoutine(name, {a, b})[0]; });
    };
    switch (instruction.op) {
    case ir::Op::Add: return additive(OpKind::Add);
    case ir::Op::Sub: return additive(OpKind::Subtract);
    case ir::Op::And: return logical(OpKind::And);
    case ir::Op::Or:
        // A short value is otherwise quicker shifted twice, in its register.
        if (const std::optional<Rotation> turn = rotationOf(instruction);
            turn &&
            (size > 2 || (traits_.shiftsOnlyAccumulator && (turn->leftBits % 8 == 1 || turn->leftBits % 8 == 7))))
            return rotate(bytesOf(turn->value), turn->leftBits);
        return logical(OpKind::Or);
    case ir::Op::Xor: return logical(OpKind::Xor);
    case ir::Op::Mul: return multiply(instruction);
    case ir::Op::UDiv:
    case ir::Op::SDiv:
    case ir::Op::URem:
    case ir::Op::SRem: return divide(instruction);
    case ir::Op::Shl:
    case ir::Op::LShr:
    case ir::Op::AShr: return binary([&](const Bytes& a, const Bytes& b) { return shift(instruction, a, b[0]); });
    case ir::Op::ZExt:
    case ir::Op::SExt:
    case ir::Op::Trunc: return extend(bytesOf(instruction.operand(0)), size, instruction.op == ir::Op::SExt);
    case ir::Op::FAdd: return routine("__fadd");
    case ir::Op::FSub: return routine("__fsub");
    case ir::Op::FMul: return binary([&](const Bytes& a, const Bytes& b) { return multiplyFloats(a, b); });
    case ir::Op::FDiv: return routine("__fdiv");
    case ir::Op::SIntToFloat:
    case ir::Op::UIntToFloat:
    case ir::Op::FloatToSInt:
    case ir::Op::FloatToUInt: return convertFloat(instruction);
    default: throw std::logic_error("an instruction of " + source_.name + " was not lowered");
    }
}

// A word that is wanted whole stays one operation on a pair.
Bytes Selector::logic(OpKind kind, Bytes left, Bytes right) {
    Bytes result(left.size());
    std::vector<size_t> computed;
    for (size_t i = 0; i < left.size(); ++i) {
        if (left[i].isConstant() || (left[i].isImmediate() && !right[i].isConstant())) std::swap(left[i], right[i]);
        if (const std::optional<Byte> known = trivialLogic(kind, left[i], right[i]))
            result[i] = *known;
        else
            computed.push_back(i);
    }
    if (computed.empty()) return result;
    Op& op = add(kind);
    for (size_t k = 0; k < computed.size(); ++k) {
        const size_t i = computed[k];
        if (result[i].isNone()) {
            const bool isWord = i % 2 == 0 && k + 1 < computed.size() && computed[k + 1] == i + 1;
            std::ranges::copy(function_.newRegister(isWord ? 2 : 1), &result[i]);
        }
        op.results.push_back(result[i]);
        op.left.push_back(left[i]);
        op.right.push_back(right[i]);
    }
    return result;
}

Bytes Selector::sum(OpKind kind, Bytes left, Bytes right) {
    const size_t size = left.size();
    if (kind == OpKind::Add && left == right) return shift(OpKind::ShiftLeft, left, 1);
    // One byte takes the last carry, and those above it follow from that.
    if (const size_t needed = std::max(unsignedSize(left), unsignedSize(right)) + 1; needed < size) {
        Bytes result = sum(kind, slice(left, 0, needed), slice(right, 0, needed));
        result.resize(size, kind == OpKind::Add ? Byte::constant(0) : Byte(result.back()));
        return result;
    }
    if (const std::optional<uint64_t> amount = constantValue(right); amount && kind == OpKind::Subtract) {
        kind = OpKind::Add;
        right = constantBytes(0 - *amount, size);
    }
    if (kind == OpKind::Add && std::ranges::all_of(left, &Byte::isImmediate)) std::swap(left, right);

    // Low bytes that meet a zero carry nothing.
    Bytes result;
    for (size_t i = 0; i < size; ++i) {
        if (right[i].isConstant(0))
            result.push_back(left[i]);
        else if (kind == OpKind::Add && left[i].isConstant(0))
            result.push_back(right[i]);
        else
            break;
    }
    const size_t first = result.size();
    if (first == size) return result;
    if (first + 1 == size && kind == OpKind::Add) {
        if (const std::optional<Byte> known = linkTimeSum(left[first], right[first])) {
            result.push_back(*known);
            return result;
        }
    }
    if (first % 2) result.push_back(function_.newRegister(1)[0]);
    for (const Byte byte : function_.newValue(static_cast<int>(size - result.size()))) result.push_back(byte);
    add(kind, slice(result, first, size), slice(left, first, size), slice(right, first, size));
    return result;
}

Byte Selector::signOf(Byte top) {
    if (top.isConstant()) return Byte::constant(top.offset & 0x80 ? 0xff : 0);
    return add(OpKind::SignFill, function_.newRegister(1), {top}).results[0];
}

Bytes Selector::extend(Bytes value, size_t size, bool isSigned) {
    const bool needsSign = isSigned && size > value.size();
    value.resize(size, needsSign ? signOf(value.back()) : Byte::constant(0));
    return value;
}

Bytes Selector::shift(OpKind kind, const Bytes& value, int count) {
    const size_t size = value.size();
    const auto whole = static_cast<size_t>(count / 8);
    if (whole >= size) return Bytes(size, kind == OpKind::ShiftRightSigned ? signOf(value.back()) : Byte::constant(0));
    if (kind == OpKind::ShiftLeft) {
        Bytes result = shiftBits(kind, slice(value, 0, size - whole), count % 8);
        result.insert(result.begin(), whole, Byte::constant(0));
        return result;
    }
    Bytes result = shiftBits(kind, slice(value, whole, size), count % 8);
    result.resize(size, kind == OpKind::ShiftRightSigned && whole ? signOf(value.back()) : Byte::constant(0));
    return result;
}

Bytes Selector::shiftBits(OpKind kind, Bytes value, int count) {
    if (count == 0) return value;
    const size_t size = value.size();
    const Byte zero = Byte::constant(0);
    if (constantValue(value) == 0) return value;
    if (kind == OpKind::ShiftRightSigned && size == 1 && count == 7) return {signOf(value[0])};
    if (kind == OpKind::ShiftRightSigned && value.back().isConstant(0)) kind = OpKind::ShiftRight;

    // Zeros at the end that the bits move away from stay zeros, as do all but one at the other end.
    if (size > 1 && kind == OpKind::ShiftLeft && value.front() == zero) {
        Bytes result = shiftBits(kind, slice(value, 1, size), count);
        result.insert(result.begin(), zero);
        return result;
    }
    const bool topStaysZero =
        size > 1 && value.back() == zero && (kind == OpKind::ShiftRight || (size > 2 && value[size - 2] == zero));
    if (topStaysZero) return extend(shiftBits(kind, slice(value, 0, size - 1), count), size, false);

    // Each byte may be quicker shifted by itself, with the bits that cross over merged in.
    const bool isHalfZero = value.front() == zero || value.back() == zero;
    const int fewest = size > 2 ? 4 : isHalfZero ? 2 : 3;
    const int most = size > 3 ? 4 : size == 2 && isHalfZero ? 6 : 5;
    if (traits_.shiftsOnlyAccumulator && size > 1 && count >= fewest && count <= most)
        return shiftEachByte(kind, value, count);

    // A long way is a whole byte and a short way back.
    const bool hasSpareByte = value.back() == zero;
    if (size > 1 && count > (hasSpareByte || traits_.shiftsOnlyAccumulator ? 4 : 5) && kind == OpKind::ShiftLeft) {
        value.insert(value.begin(), zero);
        if (hasSpareByte) value.pop_back();
        return slice(shiftBits(OpKind::ShiftRight, value, 8 - count), 0, size);
    }
    if (size > 1 && count > 4 && kind != OpKind::ShiftLeft) {
        Bytes shifted = function_.newValue(static_cast<int>(size) + 1);
        add(OpKind::ShiftLeft, shifted, extend(value, size + 1, kind == OpKind::ShiftRightSigned)).count = 8 - count;
        return slice(shifted, 1, size + 1);
    }
    Op& op = add(kind, function_.newValue(static_cast<int>(size)), std::move(value));
    op.count = count;
    return op.results;
}

// Each source is read for the last time before the result in its position is made.
Bytes Selector::shiftEachByte(OpKind kind, const Bytes& value, int count) {
    const bool isLeft = kind == OpKind::ShiftLeft;
    Bytes result(value.size());
    for (size_t step = 0; step + 1 < value.size(); ++step) {
        const size_t i = isLeft ? value.size() - 1 - step : step;
        const Bytes own = shiftBits(isLeft ? kind : OpKind::ShiftRight, {value[i]}, count);
        const Bytes crossing =
            shiftBits(isLeft ? OpKind::ShiftRight : OpKind::ShiftLeft, {value[isLeft ? i - 1 : i + 1]}, 8 - count);
        result[i] = logic(OpKind::Or, own, crossing)[0];
    }
    const size_t last = isLeft ? 0 : value.size() - 1;
    result[last] = shiftBits(kind, {value[last]}, count)[0];
    return result;
}

// Whole bytes are renamed, and the bits that remain go the shorter way round.
Bytes Selector::rotate(Bytes value, int leftBits) {
    const int wholeBytes = (leftBits + 3) / 8;
    const int rest = leftBits - 8 * wholeBytes;
    std::rotate(value.begin(), value.end() - wholeBytes, value.end());
    const int atOnce = traits_.shiftsOnlyAccumulator ? 1 : std::abs(rest);
    for (int bit = 0; bit < std::abs(rest); bit += atOnce) value = rotateBits(value, rest > 0, atOnce);
    return value;
}

// The byte at the far end is shifted first, only for the bits that it leaves in the carry.
Bytes Selector::rotateBits(Bytes value, bool isLeft, int count) {
    Bytes turned = function_.newValue(static_cast<int>(value.size()));
    Bytes results = turned;
    results.insert(isLeft ? results.begin() : results.end(), function_.newRegister(1)[0]);
    const Byte leading = isLeft ? value.back() : value.front();
    value.insert(isLeft ? value.begin() : value.end(), leading);
    add(isLeft ? OpKind::ShiftLeft : OpKind::ShiftRight, std::move(results), std::move(value)).count = count;
    return turned;
}

Bytes Selector::lookUpShift(OpKind kind, uint64_t value, size_t size, Byte count) {
    std::vector<uint8_t> results;
    for (size_t bits = 0; bits < 8 * size; ++bits)
        for (const Byte byte : constantBytes(kind == OpKind::ShiftLeft ? value << bits : value >> bits, size))
            results.push_back(static_cast<uint8_t>(byte.offset));
    const Byte table = program_.storage.constantTable(results);
    const Byte offset = shiftBits(OpKind::ShiftLeft, {count}, std::countr_zero(size))[0];
    Bytes address = sum(OpKind::Add, {offset, Byte::constant(0)}, program_.storage.addressOf(table));
    if (program_.options.isWholeProgram) address[1] = table.addressHigh();
    return load({Byte::make(Byte::Kind::Indirect, 0), inPair(address)}, size, false);
}

Bytes Selector::lookUpAnyShift(OpKind kind, uint64_t value, size_t size, Byte count) {
    const Bytes result = copy(constantBytes(0, size));
    const BlockId inTable = newBlock();
    const BlockId done = newBlock();
    endWithBranch(Test::Below, {count}, {Byte::constant(static_cast<int>(8 * size))},
                  {inTable, done, chanceOfCountInRange});
    current_ = inTable;
    Bytes entry = lookUpShift(kind, value, size, count);
    add(OpKind::Move, result, std::move(entry));
    jump(done);
    current_ = done;
    return result;
}

Bytes Selector::shift(const ir::Instruction& instruction, const Bytes& value, Byte count) {
    const OpKind kind = shiftKindOf(instruction.op);
    if (count.isConstant()) return shift(kind, value, count.offset);
    // Leading zeros stay zeros, so they need no loop and no room in a table.
    if (const size_t kept = std::bit_ceil(unsignedSize(value)); kind == OpKind::ShiftRight && kept < value.size())
        return extend(shift(instruction, slice(value, 0, kept), count), value.size(), false);
    const bool hasSmallCount = instruction.hasSmallCount && std::ssize(value) == ir::bytesOf(instruction.width());
    const auto size = static_cast<double>(value.size());
    const bool mayLookUp =
        value.size() <= 4 && pays(weight(), shiftLoopInstructions * size * size, shiftTableBytes * size * size);
    if (const std::optional<uint64_t> known = constantValue(value);
        known && mayLookUp && kind != OpKind::ShiftRightSigned)
        return hasSmallCount ? lookUpShift(kind, *known, value.size(), count)
                             : lookUpAnyShift(kind, *known, value.size(), count);
    if (mayLookUp && hasSmallCount && picksOneBit(instruction)) {
        const Bytes bit = lookUpShift(OpKind::ShiftLeft, 1, value.size(), count);
        return extend({valueOf({Test::BitsClear, value, bit, true})}, value.size(), false);
    }

    const Bytes result = copy(value);
    const Bytes left = copy({count});
    const BlockId done = newBlock();
    if (value.size() > 2 && pays(weight(), byteStepSaving, byteStepBytes)) {
        const BlockId test = newBlock(2);
        const BlockId byteStep = newBlock();
        const BlockId bitSteps = newBlock();
        jump(test);
        current_ = test;
        endWithBranch(Test::Below, left, {Byte::constant(8)}, {bitSteps, byteStep, 0.5});
        current_ = byteStep;
        add(OpKind::Move, result, shift(kind, result, 8));
        step(left, -8);
        jump(test);
        current_ = bitSteps;
    }
    const BlockId loop = newBlock(typicalShiftCount);
    branchIfZero(left, {done, loop, chanceOfNoShift});
    current_ = loop;
    add(kind, result, result).count = 1;
    step(left, -1);
    branchIfZero(left, {done, loop, 1 / typicalShiftCount});
    current_ = done;
    return result;
}

// The low word of the product, for a CPU that multiplies bytes.
Bytes Selector::multiplyByBytes(const Bytes& left, const Bytes& right) {
    const auto productOf = [this](Byte a, Byte b) {
        if (a.isConstant(0) || b.isConstant(0)) return constantBytes(0, 2);
        return add(OpKind::MultiplyBytes, function_.newValue(2), {a}, {b}).results;
    };
    Bytes cross{Byte::constant(0)};
    if (left.size() > 1) {
        cross = {productOf(left[1], right[0])[0]};
        cross = sum(OpKind::Add, cross, {productOf(left[0], right[1])[0]});
    }
    const Bytes low = productOf(left[0], right[0]);
    return {low[0], sum(OpKind::Add, {low[1]}, cross)[0]};
}

Bytes Selector::multiply(const ir::Instruction& product) {
    Bytes wide = bytesOf(product.operand(0));
    Bytes narrow = bytesOf(product.operand(1));
    if (unsignedSize(wide) < unsignedSize(narrow)) std::swap(wide, narrow);
    const size_t size = wide.size();
    const auto moreBytes = static_cast<double>(unsignedSize(wide) + unsignedSize(narrow)) - 2;
    if (traits_.multipliesBytes && (size <= 2 || unsignedSize(wide) == 1) &&
        pays(weight(), byteProductsSaving, moreBytes * byteProductBytes))
        return extend(multiplyByBytes(wide, narrow), size, false);
    const auto name = [&]() -> std::string_view {
        if (unsignedSize(wide) == 1) return "__mul8";
        if (size == 2) return unsignedSize(narrow) == 1 ? "__mul16_8" : "__mul16";
        if (unsignedSize(wide) == 2) return "__umul16_32";
        if (fitsSignedWord(product.operand(0)) && fitsSignedWord(product.operand(1))) return "__smul16_32";
        return unsignedSize(narrow) <= 2 ? "__mul32_16" : "__mul32";
    };
    return extend(callRoutine(name(), {wide, narrow})[0], size, false);
}

Bytes Selector::multiplyFloats(Bytes left, Bytes right) {
    if (scaleOf(left)) std::swap(left, right);
    if (const std::optional<uint64_t> scale = scaleOf(right); scale && pays(weight(), scalingSaving, scalingBytes))
        return callRoutine("__fscale", {left, constantBytes(*scale, 2)})[0];
    return callRoutine("__fmul", {left, right})[0];
}

Bytes Selector::divide(const ir::Instruction& instruction) {
    const bool isSigned = dividesSigned(instruction.op);
    const auto size = static_cast<size_t>(ir::bytesOf(instruction.width()));
    auto division = std::ranges::find_if(divisions_, [&](const Division& earlier) {
        return earlier.isSigned == isSigned && earlier.dividend == instruction.operand(0) &&
               earlier.divisor == instruction.operand(1);
    });
    if (division == divisions_.end()) {
        Bytes dividend = bytesOf(instruction.operand(0));
        Bytes divisor = bytesOf(instruction.operand(1));
        const size_t dividendSize = unsignedSize(dividend);
        const size_t divisorSize = unsignedSize(divisor);
        std::string_view name = divisorSize <= 2 ? "__udivmod32_16" : "__udivmod32";
        const bool hasSigns = isSigned && std::max(dividendSize, divisorSize) == size;
        if (hasSigns && size == 4 && !program_.linksSignedDivision && isPositiveWord(instruction.operand(1))) {
            name = "__sdivmod32_16";
        } else if (hasSigns) {
            name = size <= 2 ? "__sdivmod16" : "__sdivmod32";
            dividend = extend(dividend, std::max<size_t>(size, 2), true);
            divisor = extend(divisor, dividend.size(), true);
        } else if (dividendSize <= 2 && divisorSize <= 2) {
            name = divisorSize == 2 ? "__udivmod16" : dividendSize == 2 ? "__udivmod16_8" : "__udivmod8";
        }
        constexpr size_t remembered = 8;
        if (divisions_.size() == remembered) divisions_.erase(divisions_.begin());
        divisions_.push_back({isSigned, instruction.operand(0), instruction.operand(1),
                              callRoutine(name, {dividend, divisor}), hasSigns});
        division = std::prev(divisions_.end());
    }
    const bool wantsQuotient = instruction.op == ir::Op::UDiv || instruction.op == ir::Op::SDiv;
    return extend(division->results[wantsQuotient ? 0 : 1], size, division->hasSignedResults);
}

Bytes Selector::convertFloat(const ir::Instruction& instruction) {
    const Bytes value = bytesOf(instruction.operand(0));
    if (instruction.op == ir::Op::FloatToSInt || instruction.op == ir::Op::FloatToUInt)
        return extend(callRoutine("__float_to_u32", {value})[0], ir::bytesOf(instruction.width()), false);
    const bool isSigned = instruction.op == ir::Op::SIntToFloat;
    return callRoutine(isSigned ? "__s32_to_float" : "__u32_to_float", {extend(value, 4, isSigned)})[0];
}

}  // namespace elfc::codegen
