// Loads, stores, bit-fields and the initialisation of automatic objects.
#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_set>
#include <utility>

#include "ir/fold.h"
#include "parse/emit/emitter.h"

namespace elfc::parse {
namespace {

constexpr size_t fewestPartsToCopy = 5;  // fewer constants than this are stored one by one

ir::Value wordConstant(int value) { return ir::Value::constant(ir::Width::Word, static_cast<uint64_t>(value)); }

// The narrowest integer that holds the bytes of a bit-field.
ir::Width containerOf(BitRange bits) {
    return static_cast<ir::Width>(std::bit_ceil(static_cast<unsigned>(bits.byteCount())));
}

// The widest access that starts `done` bytes into a bit-field and stays inside it.
ir::Width pieceOf(BitRange bits, int done) {
    return static_cast<ir::Width>(std::bit_floor(static_cast<unsigned>(bits.byteCount() - done)));
}

uint64_t lowBits(int count) { return ~0ULL >> (64 - count); }

// The variables that the expression loads, or assigns to.
std::unordered_set<const Entity*> variablesIn(const Expr* root, Expr::Kind use) {
    std::unordered_set<const Entity*> variables;
    std::unordered_set<const Expr*> seen;
    for (std::vector<const Expr*> left{root}; !left.empty();) {
        const Expr* node = left.back();
        left.pop_back();
        if (node->is(Expr::Kind::Shared) && !seen.insert(node).second) continue;
        if (node->is(use) && node->operands[0]->entity) variables.insert(node->operands[0]->entity);
        left.insert(left.end(), node->operands.begin(), node->operands.end());
    }
    return variables;
}

// C leaves `a[i] = i++` undefined. ElfC, SDCC and sccz80 take the address first, and programs count on that.
bool sourceMovesTarget(const Expr* assignment) {
    const auto read = variablesIn(assignment->operands[0], Expr::Kind::Load);
    return !assignment->isCompound && !read.empty() &&
           std::ranges::any_of(variablesIn(assignment->operands[1], Expr::Kind::Assign),
                               [&](const Entity* changed) { return read.contains(changed); });
}

bool isVolatileValue(const Expr* value) {
    return value->is(Expr::Kind::Load) && value->operands[0]->type->qualifiers.isVolatile;
}

int firstBitOf(const InitialValue& part) { return 8 * part.offset + part.bits.offset; }
int bitCountOf(const InitialValue& part) { return part.bits.count != 0 ? part.bits.count : 8 * part.type->size(); }

}  // namespace

ir::Value Emitter::compute(ir::Op op, ir::Value left, ir::Value right) {
    const ir::Value operands[] = {left, right};
    if (const std::optional<ir::Value> folded = ir::fold(op, left.width(), operands)) return *folded;
    return add(op, left.width(), {left, right});
}

ir::Value Emitter::resize(ir::Value value, ir::Width width, bool isSigned) {
    if (!value.isConstant()) return builder().resize(value, width, isSigned);
    return ir::Value::constant(width, isSigned ? static_cast<uint64_t>(value.signedBits()) : value.bits());
}

ir::Value Emitter::shift(ir::Op op, ir::Value value, int count) {
    return count == 0 ? value : compute(op, value, ir::Value::constant(ir::Width::Byte, static_cast<uint64_t>(count)));
}

ir::Value Emitter::offset(ir::Value address, int bytes) {
    return bytes == 0 ? address : compute(ir::Op::Add, address, wordConstant(bytes));
}

ir::Value Emitter::marked(ir::Value address, const MemberTaken& taken) {
    if (!taken.member.tag || address.isConstant()) return address;
    ir::Instruction* mark = add(ir::Op::Add, ir::Width::Word, {address, wordConstant(0)});
    mark->member = taken.member;
    mark->isInArray = taken.isArray;
    return mark;
}

Emitter::Access Emitter::access(const Expr* object) {
    const ir::Value address = value(object->operands[0]);
    locate(object->location);
    // A struct is copied by way of its address.
    return {object->type->isRecord() ? marked(address, memberTakenBy(*object)) : address, object->type, object->bits,
            object->path.member};
}

ir::Instruction* Emitter::touch(const Access& at, ir::Op op, ir::Width width, std::vector<ir::Value> operands) {
    ir::Instruction* made = add(op, width, std::move(operands));
    made->isVolatile = at.type->qualifiers.isVolatile;
    made->member = at.member;
    made->isNumber = !at.type->isPointer();
    return made;
}

ir::Value Emitter::loadBytes(const Access& at) {
    ir::Value bytes;
    for (int done = 0; done < at.bits.byteCount(); done += ir::bytesOf(pieceOf(at.bits, done))) {
        const ir::Value piece = touch(at, ir::Op::Load, pieceOf(at.bits, done), {offset(at.address, done)});
        const ir::Value placed = shift(ir::Op::Shl, resize(piece, containerOf(at.bits)), 8 * done);
        bytes = done == 0 ? placed : compute(ir::Op::Or, bytes, placed);
    }
    return bytes;
}

ir::Value Emitter::extractBits(ir::Value bytes, BitRange bits, const Type* type) {
    const int above = ir::bitsOf(bytes.width()) - bits.offset - bits.count;
    if (type->isSigned()) {
        return resize(shift(ir::Op::AShr, shift(ir::Op::Shl, bytes, above), above + bits.offset), type->width(), true);
    }
    ir::Value field = shift(ir::Op::LShr, bytes, bits.offset);
    if (above != 0) field = compute(ir::Op::And, field, ir::Value::constant(field.width(), lowBits(bits.count)));
    return resize(field, type->width());
}

ir::Value Emitter::load(const Expr* object) {
    const Access at = access(object);
    if (at.type->isRecord()) return at.address;
    if (at.bits.count != 0) return extractBits(loadBytes(at), at.bits, at.type);
    ir::Instruction* result = touch(at, ir::Op::Load, at.type->width(), {at.address});
    if (unset_.declaredIn.contains(object->entity)) unset_.reads[result] = {object->entity, object->location};
    return result;
}

void Emitter::storeBits(const Access& at, ir::Value value) {
    const ir::Width container = containerOf(at.bits);
    ir::Value bytes = resize(value, container);
    if (at.bits.count != 8 * at.bits.byteCount()) {
        const uint64_t mask = lowBits(at.bits.count) << at.bits.offset;
        bytes = compute(ir::Op::And, shift(ir::Op::Shl, bytes, at.bits.offset), ir::Value::constant(container, mask));
        bytes = compute(ir::Op::Or, compute(ir::Op::And, loadBytes(at), ir::Value::constant(container, ~mask)), bytes);
    }
    for (int done = 0; done < at.bits.byteCount(); done += ir::bytesOf(pieceOf(at.bits, done))) {
        const ir::Value piece = resize(shift(ir::Op::LShr, bytes, 8 * done), pieceOf(at.bits, done));
        touch(at, ir::Op::Store, ir::Width::None, {offset(at.address, done), piece});
    }
}

void Emitter::store(const Access& at, ir::Value value, bool sourceIsVolatile) {
    if (at.type->isRecord()) {
        copy(at.address, value, at.type->size(), sourceIsVolatile || at.type->qualifiers.isVolatile);
    } else if (at.bits.count != 0) {
        storeBits(at, value);
    } else {
        touch(at, ir::Op::Store, ir::Width::None, {at.address, value});
    }
}

void Emitter::copy(ir::Value to, ir::Value from, int size, bool isVolatile) {
    if (size > 0) add(ir::Op::Copy, ir::Width::None, {to, from, wordConstant(size)})->isVolatile = isVolatile;
}

void Emitter::clear(ir::Value address, int size, bool isVolatile) {
    const ir::Value zero = ir::Value::constant(ir::Width::Byte, 0);
    if (size > 0) add(ir::Op::Fill, ir::Width::None, {address, zero, wordConstant(size)})->isVolatile = isVolatile;
}

ir::Value Emitter::assign(const Expr* node) {
    const Expr* object = node->operands[0];
    const std::optional<Access> early = sourceMovesTarget(node) ? std::optional(access(object)) : std::nullopt;
    const ir::Value source = value(node->operands[1]);
    const Access at = early ? *early : access(object);
    locate(node->location);
    if (node->isCompound && at.type->isScalar() && unset_.declaredIn.contains(object->entity)) {
        unset_.updates.insert(touch(at, ir::Op::Store, ir::Width::None, {at.address, source}));
    } else {
        store(at, source, isVolatileValue(node->operands[1]));
    }
    if (at.type->isRecord()) return at.address;
    return at.bits.count != 0 ? extractBits(source, {0, at.bits.count}, at.type) : source;
}

void Emitter::initialize(const Expr* node) {
    const Access object = access(node->operands[0]);
    const bool isVolatile = object.type->qualifiers.isVolatile;
    const int size = object.type->size();
    std::vector<InitialValue> parts = node->initialValues;

    bool isInOrder = true;  // no part overwrites another
    bool hasGaps = false;
    int nextBit = 0;
    std::vector<InitialValue> constants;
    for (const InitialValue& part : parts) {
        isInOrder &= firstBitOf(part) >= nextBit;
        hasGaps |= firstBitOf(part) != nextBit || part.bits.count != 0;
        nextBit = firstBitOf(part) + bitCountOf(part);
        if (isStaticValue(part)) constants.push_back(part);
    }
    hasGaps |= nextBit != 8 * size;

    // A copy from constant data pays where the constants are many and lie close together.
    const int imageSize = constants.empty() ? 0 : (firstBitOf(constants.back()) + bitCountOf(constants.back()) + 7) / 8;
    if (isInOrder && constants.size() >= fewestPartsToCopy && imageSize <= 8 * static_cast<int>(constants.size())) {
        ir::Global* image = symbols_.literal(std::vector<uint8_t>(imageSize), node->location);
        setInitialValue(*image, constants, symbols_);
        copy(object.address, ir::Value::address(image), imageSize, isVolatile);
        clear(offset(object.address, imageSize), size - imageSize, isVolatile);
        std::erase_if(parts, isStaticValue);
        hasGaps = false;
    } else if (hasGaps) {
        clear(object.address, size, isVolatile);
    }

    for (const InitialValue& part : parts) {
        const ir::Value address = offset(object.address, part.offset);
        const int partSize = part.type->size();
        if (!part.value) {
            clear(address, partSize, isVolatile);
        } else if (part.type->isArray()) {
            const int length = std::min(partSize, part.value->type->size());
            copy(address, value(part.value->operands[0]), length, isVolatile);
            clear(offset(address, length), partSize - length, isVolatile);
        } else if (!(part.value->isZero() && hasGaps && isInOrder)) {
            store({address, part.type, part.bits, {}}, value(part.value), isVolatileValue(part.value));
        }
    }
}

}  // namespace elfc::parse
