// Selection of loads, stores, block copies and fills.
//
// An address is split into a base and a constant offset. A symbol's is a static byte. Any other base goes into a pair,
// which later accesses of the block share while their offsets are within reach. Small blocks move like values, and
// larger ones by the CPU's own instruction, by a routine, or by a loop that is unrolled as far as its weight pays for.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "codegen/select/low_addresses.h"
#include "codegen/select/prices.h"
#include "codegen/select/selector.h"
#include "ir/rewrite/rewrite.h"

namespace elfc::codegen {

namespace {

// Blocks up to this size are loaded and stored like a value.
constexpr uint64_t largestValueBlock = 4;

bool isOnlyAnAddress(const ir::Instruction& sum) {
    constexpr size_t mostUsers = 16;
    return sum.users().size() <= mostUsers && std::ranges::all_of(sum.users(), [&](const ir::Instruction* user) {
               return user->op == ir::Op::Load || (user->op == ir::Op::Store && user->operand(1).instruction() != &sum);
           });
}

// Only a guide to what is cheap: the sum may lie in another object.
bool addsToSymbol(ir::Value address) {
    constexpr int deepest = 4;
    for (int depth = 0; depth < deepest && address.instruction(); ++depth) {
        const ir::Instruction& sum = *address.instruction();
        if (sum.op != ir::Op::Add) return false;
        address = sum.operand(sum.operand(1).isAddress() ? 1 : 0);
    }
    return address.isAddress();
}

bool areOneAddress(ir::Value a, ir::Value b) {
    const ir::Instruction* first = a.instruction();
    const ir::Instruction* second = b.instruction();
    return a == b || (first && second && first->op == ir::Op::Add && second->op == ir::Op::Add &&
                      std::ranges::equal(first->operands(), second->operands()));
}

// The instruction that always runs just before, if there is one.
const ir::Instruction* before(const ir::Instruction& instruction) {
    if (instruction.previous()) return instruction.previous();
    const std::span<ir::Block* const> ways = instruction.block()->predecessors();
    return ways.size() == 1 ? ways[0]->terminator() : nullptr;
}

// Whether the store finds in memory what the load did.
bool findsUnchanged(const ir::Instruction& store, const ir::Instruction& load) {
    constexpr int farthest = 32;
    if (load.op != ir::Op::Load || load.isVolatile || !areOneAddress(load.operand(0), store.operand(0))) return false;
    const ir::Symbol* object = objectReached(store, 0);
    const ir::Instruction* at = before(store);
    for (int distance = 0; at && at != &load && distance < farthest; at = before(*at), ++distance) {
        if (runsCode(at->op) || at->isVolatile) return false;
        const ir::Symbol* written = writesMemory(at->op) ? objectReached(*at, 0) : nullptr;
        if (writesMemory(at->op) && (!object || !written || written == object)) return false;
    }
    return at == &load;
}

bool paysForSingleCopies(uint64_t size, Weight weight) {
    constexpr uint64_t longestRun = 24;
    const auto bytes = static_cast<double>(size);
    return size <= longestRun &&
           pays(weight, singleCopySaving * bytes + 1, singleCopyBytes * bytes - repeatedCopyBytes);
}

// On a CPU with an instruction that repeats. A count that fits a byte is likely to be small.
bool paysForUnrolledRoutine(const Bytes& count, double savingPerByte, double start, Weight weight) {
    const std::optional<uint64_t> size = constantValue(count);
    if (!size && count[1].isConstant(0)) return false;
    return pays(weight, savingPerByte * (size ? static_cast<double>(*size) : typicalBlockSize) - start,
                blockRoutineBytes);
}

bool liesInside(ir::Symbol& object, int offset, int size) {
    return offset >= 0 && offset + size <= ir::sizeOf(&object);
}

Byte through(uint32_t pointer, int offset = 0) { return Byte::make(Byte::Kind::Indirect, pointer, offset); }

}  // namespace

Bytes Selector::Access::bytes(size_t size, bool isVolatile) const {
    Bytes list;
    for (size_t i = 0; i < size; ++i) {
        list.push_back(first.plus(static_cast<int>(i)));
        list.back().isVolatile |= isVolatile;
    }
    return list;
}

// Within one page only the low byte is computed. That gives the true address only of a byte that is accessed.
std::optional<Byte> Selector::pageFor(const ir::Instruction& access, size_t operand, ir::Value base, int offset) const {
    const ir::Instruction* indexing = base.instruction();
    if (!indexing) return std::nullopt;
    const bool isIndex = addsToSymbol(base) && isComputedForEachUse(*indexing, sourceBlock_, weights_);
    if (!isIndex && !isLowAddress_[indexing->id()] && std::abs(offset) <= traits_.pointerReach) return std::nullopt;
    return program_.storage.pageOf(objectReached(access, operand));
}

Bytes Selector::startOfBlock(const ir::Instruction& access, size_t operand) {
    Bytes start = bytesOf(access.operand(operand));
    start[1] = pageFor(access, operand, access.operand(operand), 0).value_or(start[1]);
    return start;
}

Selector::Access Selector::locate(const ir::Instruction& access, size_t operand) {
    ir::Value address = access.operand(operand);
    int offset = 0;
    for (const ir::Instruction* sum = address.instruction();
         sum && sum->op == ir::Op::Add && sum->operand(1).isConstant() && sum->block(); sum = address.instruction()) {
        const bool isFar = std::abs(sum->operand(1).offset()) > traits_.pointerReach;
        if (!isOnlyAnAddress(*sum) && (isFar || sum->block() != sourceBlock_)) break;
        if (!weights_.dominators.isReachable(sum->block())) break;
        offset += sum->operand(1).offset();
        address = sum->operand(0);
    }
    if (address.isConstant() || address.isUndefined()) {
        // It may be a device, or any variable.
        Byte absolute = Byte::at(SymbolId::None, address.offset() + offset);
        absolute.isVolatile = true;
        return {absolute, {}};
    }
    if (address.isAddress()) {
        offset += address.offset();
        if (!stackOffsets_.contains(address.symbol())) {
            Byte first = program_.storage.place(address.symbol(), offset);
            // An early load may lie outside its object, where a step could carry the page register out of its page.
            if (access.op == ir::Op::Load && !liesInside(*address.symbol(), offset, ir::bytesOf(access.width())))
                first.isNear = false;
            return {first, {}};
        }
        address = ir::Value::address(address.symbol());
    }

    const KnownPointer* nearest = nullptr;
    for (const KnownPointer& known : pointers_)
        if (known.base == address && (!nearest || std::abs(known.offset - offset) < std::abs(nearest->offset - offset)))
            nearest = &known;
    if (nearest && std::abs(offset - nearest->offset) <= traits_.pointerReach)
        return {through(0, offset - nearest->offset), nearest->pointer};

    const ir::Instruction* indexing = address.instruction();
    const std::optional<Byte> page = pageFor(access, operand, address, offset);
    const int folded = page || !indexing || std::abs(offset) > traits_.pointerReach ? offset : 0;
    Bytes pointer = pointerTo(address, folded);
    if (page) pointer[1] = *page;
    if (page && access.isSpeculative) return {through(0), inPair(pointer)};  // no neighbour can be reached from it

    constexpr size_t remembered = 12;
    if (pointers_.size() == remembered) pointers_.erase(pointers_.begin());
    pointers_.push_back({address, folded, inPair(pointer)});
    return {through(0, offset - folded), pointers_.back().pointer};
}

Bytes Selector::pointerTo(ir::Value base, int offset) {
    if (base.isAddress()) return bytesOf(ir::Value::address(base.symbol(), offset));
    const ir::Instruction& indexing = *base.instruction();
    if (offset != 0 && indexing.op == ir::Op::Add) {
        for (const size_t i : {0, 1}) {
            const ir::Value object = indexing.operand(i);
            if (!object.isAddress() || !program_.storage.pageOf(object.symbol())) continue;
            const Bytes start = bytesOf(ir::Value::address(object.symbol(), object.offset() + offset));
            return sum(OpKind::Add, bytesOf(indexing.operand(1 - i)), start);
        }
    }
    return sum(OpKind::Add, bytesOf(base), constantBytes(static_cast<uint64_t>(offset), 2));
}

Bytes Selector::inPair(const Bytes& address) { return formPair(address[0], address[1]) ? address : copy(address); }

Bytes Selector::stackAddress(int offset) {
    Op& op = add(OpKind::StackAddress, function_.newRegister(2));
    op.count = offset;
    return op.results;
}

Bytes Selector::load(const Access& from, size_t size, bool isVolatile) {
    Op& op = add(OpKind::Move, function_.newValue(static_cast<int>(size)), from.bytes(size, isVolatile));
    op.pointers = from.pointer;
    return op.results;
}

void Selector::store(const Access& to, Bytes value, bool isVolatile) {
    Bytes places = to.bytes(value.size(), isVolatile);
    add(OpKind::Move, std::move(places), std::move(value)).pointers = to.pointer;
}

// `p->count++` changes the memory itself, even where the old or the new value is wanted too.
bool Selector::stepInMemory(const ir::Instruction& store) {
    const ir::Instruction* sum = store.operand(1).instruction();
    if (!traits_.skipsRareCarries || store.isVolatile || !sum || sum->op != ir::Op::Add) return false;
    const ir::Instruction* old = sum->operand(0).instruction();
    const ir::Value amount = sum->operand(1);
    const auto size = static_cast<size_t>(ir::bytesOf(sum->width()));
    const auto upperBytes = static_cast<double>(size - 1);
    if (size == 1 || !old || !amount.isConstant() || std::abs(amount.signedBits()) > largestStepInMemory ||
        !pays(weight(), skippedCarrySaving * upperBytes, skippedCarryBytes) || !findsUnchanged(store, *old))
        return false;
    // The new value is loaded afterwards, if that lets the old one go unread.
    const bool isWanted = sum->users().size() > 1;
    bool reloads = isWanted && old->users().size() == 1 && sum->block() == sourceBlock_;
    for (const ir::Instruction* at = store.previous(); reloads && at != sum; at = at->previous())
        reloads = std::ranges::find(sum->users(), at) == sum->users().end();
    if (isWanted && !reloads && size == 2) return false;
    if (!store.operand(0).instruction() && !store.operand(0).isAddress()) return false;  // it may be a device

    const Access place = locate(store, 0);
    add(OpKind::Add, place.bytes(size), place.bytes(size), bytesOf(amount)).pointers = place.pointer;
    if (reloads) values_[sum->id()] = load(place, size, false);
    return true;
}

bool Selector::paysForBlockRoutine(const ir::Instruction& access) const {
    const ir::Value count = access.operand(2);
    if (access.isVolatile) return false;
    // A wrong guess that a large block is cold would cost too much.
    const bool wantsSpeed = program_.options.goal == Goal::Speed && program_.options.thrift <= 1;
    if (!count.isConstant()) {
        const ir::Instruction* source = count.instruction();
        return source && (pays(weight(), blockRoutineSaving, blockRoutineBytes) ||
                          (wantsSpeed && source->op != ir::Op::ZExt && weight() >= coldestBlockForRoutine));
    }
    if (count.bits() < smallestBlockForRoutine || pays(weight(), blockRoutineInstructions, unrolledLoopBytes))
        return false;
    return pays(weight(), routineSavingPerByte * static_cast<double>(count.bits()), blockRoutineBytes) ||
           (count.bits() > largestBlockForPlainLoop && wantsSpeed);
}

void Selector::selectCopy(const ir::Instruction& instruction) {
    const Bytes count = bytesOf(instruction.operand(2));
    const std::optional<uint64_t> size = constantValue(count);
    if (size == 0) return;
    if (size && *size <= largestValueBlock) {
        Access source = locate(instruction, 1);
        source.first.isApart = true;
        Bytes value = load(source, *size, instruction.isVolatile);
        return store(locate(instruction, 0), std::move(value), instruction.isVolatile);
    }
    const Bytes to = startOfBlock(instruction, 0);
    const Bytes from = startOfBlock(instruction, 1);
    if (traits_.blockCopy)
        copyByInstruction(to, from, count);
    else if (paysForBlockRoutine(instruction))
        callRoutine("__copy_block", {to, from, count});
    else
        moveInLoop(to, from, std::nullopt, count);
}

void Selector::selectFill(const ir::Instruction& instruction) {
    const Byte filler = bytesOf(instruction.operand(1))[0];
    const Bytes count = bytesOf(instruction.operand(2));
    const std::optional<uint64_t> size = constantValue(count);
    if (size == 0) return;
    if (size && *size <= largestValueBlock)
        return store(locate(instruction, 0), Bytes(*size, filler), instruction.isVolatile);
    const Bytes start = startOfBlock(instruction, 0);
    const ir::Value address = instruction.operand(0);
    const auto startPlus = [&](uint64_t bytes) {
        if (!address.isAddress()) return sum(OpKind::Add, start, constantBytes(bytes, 2));
        return bytesOf(ir::Value::address(address.symbol(), address.offset() + static_cast<int>(bytes)));
    };
    if (!traits_.blockCopy && paysForBlockRoutine(instruction)) {
        callRoutine("__fill_block", {size ? startPlus(*size) : sum(OpKind::Add, start, count), {filler}, count});
        return;
    }
    // Without the CPU's own instruction, a store steps down for nothing.
    constexpr uint64_t stepsToAdd = 6;
    if (!traits_.blockCopy && size && !instruction.isVolatile &&
        (address.isAddress() || (*size > stepsToAdd && bytesPerRound(size) > 1)))
        return moveInLoop(startPlus(*size - 1), {}, filler, count, true);
    if (!traits_.blockCopy || instruction.isVolatile) return moveInLoop(start, {}, filler, count);
    if (size && paysForSingleCopies(*size - 1, weight())) {
        const bool isStatic = instruction.operand(0).isAddress() && start[0].isImmediate() && filler.isConstant();
        return store(isStatic ? locate(instruction, 0) : Access{through(0), inPair(start)}, Bytes(*size, filler),
                     false);
    }
    if (paysForUnrolledRoutine(count, unrolledFillSaving, unrolledBlockStart, weight())) {
        callRoutine("__fill_block", {start, {filler}, count});
        return;
    }

    // The first byte is copied to the second, that to the third, and so on.
    const BlockId fill = newBlock();
    const BlockId done = newBlock();
    branchIfZero(count, {done, fill, chanceOfEmptyBlock});
    current_ = fill;
    const Bytes first = inPair(start);
    store({through(0), first}, {filler}, false);
    const Bytes one = constantBytes(1, 2);
    const Bytes rest = size ? constantBytes(*size - 1, 2) : sum(OpKind::Subtract, count, one);
    copyByInstruction(address.isAddress() ? bytesOf(ir::Value::address(address.symbol(), address.offset() + 1))
                                          : sum(OpKind::Add, first, one),
                      first, rest);
    jump(done);
    current_ = done;
}

void Selector::copyByInstruction(const Bytes& to, const Bytes& from, const Bytes& count) {
    const std::optional<uint64_t> size = constantValue(count);
    const bool isUnrolled = size && paysForSingleCopies(*size, weight());
    const bool isInRounds = size && *size % unrolledBlockRound == 0;
    if (!isUnrolled &&
        paysForUnrolledRoutine(count, unrolledCopySaving, unrolledBlockStart / (isInRounds ? 4 : 1), weight())) {
        callRoutine(isInRounds ? "__copy_rounds" : "__copy_block", {to, from, count});
        return;
    }
    if (size) {
        call(*traits_.blockCopy, {to, from, isUnrolled ? Bytes() : count});
        lastOp().count = isUnrolled ? static_cast<int>(*size) : 0;
        return;
    }
    const BlockId copying = newBlock();
    const BlockId done = newBlock();
    branchIfZero(count, {done, copying, chanceOfEmptyBlock});
    current_ = copying;
    call(*traits_.blockCopy, {to, from, count});
    jump(done);
    current_ = done;
}

uint64_t Selector::bytesPerRound(std::optional<uint64_t> size) const {
    constexpr uint64_t longestRun = 8;
    uint64_t run = 1;
    while (size && run < longestRun &&
           pays(weight(), blockLoopInstructions * static_cast<double>(*size) / static_cast<double>(2 * run),
                blockLoopBytesPerMove * static_cast<double>(run)))
        run *= 2;
    return run;
}

// A fill that goes down is given its last byte.
void Selector::moveInLoop(const Bytes& to, const Bytes& from, std::optional<Byte> filler, const Bytes& count,
                          bool goesDown) {
    const Bytes target = copy(to);
    const Bytes source = filler ? Bytes() : copy(from);
    const auto moveRun = [&](uint64_t size) {
        const Access reading{through(1), {}};
        const Access writing{through(0, goesDown ? 1 - static_cast<int>(size) : 0), target};
        store(writing, filler ? Bytes(size, *filler) : reading.bytes(size), false);
        lastOp().pointers.insert(lastOp().pointers.end(), source.begin(), source.end());
    };

    constexpr uint64_t typicalSize = 16;
    const std::optional<uint64_t> size = constantValue(count);
    uint64_t run = bytesPerRound(size);
    if (size && *size < 2 * run + 2 && run > 1) return moveRun(*size);
    while (size && run > 2 && *size % run > *size % (run - 1)) --run;

    const uint64_t rounds = size.value_or(typicalSize) / run;
    const Bytes counter = copy(size ? constantBytes(rounds, rounds <= 256 ? 1 : 2) : count);
    const BlockId loop = newBlock(static_cast<double>(rounds));
    const BlockId done = newBlock();
    if (size)
        jump(loop);
    else
        branchIfZero(count, {done, loop, chanceOfEmptyBlock});
    current_ = loop;
    moveRun(run);
    step(target, goesDown ? -static_cast<int>(run) : static_cast<int>(run));
    if (!filler) step(source, static_cast<int>(run));
    step(counter, -1);
    branchIfZero(counter, {done, loop, 1 / static_cast<double>(rounds)});
    current_ = done;
    if (size && *size % run) moveRun(*size % run);
}

void Selector::step(const Bytes& variable, int amount) {
    add(OpKind::Add, variable, variable, constantBytes(static_cast<uint64_t>(amount), variable.size()));
}

}  // namespace elfc::codegen
