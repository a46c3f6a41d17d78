// Both CPUs can add, compare and mask straight from memory, which saves a register as well as instructions.
//
// A load whose bytes are each read once moves into its readers, if nothing between may write memory or its pointer. A
// store moves into the operation that makes its value, unless a byte could then be overwritten before it is read.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "codegen/select/passes.h"

namespace elfc::codegen {

namespace {

// How far ahead an operation is looked for.
constexpr size_t lookAhead = 24;

bool isGone(const Op& op) { return op.kind == OpKind::Move && op.results.empty(); }

bool isLoad(const Op& op) {
    return op.kind == OpKind::Move && std::ranges::all_of(op.left, &Byte::isMemory) &&
           std::ranges::all_of(op.results, &Byte::isVirtual) && !op.isVolatile();
}

bool isStore(const Op& op) {
    return op.kind == OpKind::Move && std::ranges::all_of(op.results, &Byte::isMemory) && !op.isVolatile();
}

// The number that `pointer` has in `op`, or would get.
uint32_t pointerNumber(const Op& op, const Bytes& pointer) {
    size_t at = 0;
    while (at < op.pointers.size() && !(op.pointers[at] == pointer[0] && op.pointers[at + 1] == pointer[1])) at += 2;
    return static_cast<uint32_t>(at / 2);
}

Byte adopt(Op& op, Byte memory, const Bytes& pointer) {
    if (!memory.isIndirect()) return memory;
    memory.id = pointerNumber(op, pointer);
    if (2 * static_cast<size_t>(memory.id) == op.pointers.size())
        op.pointers.insert(op.pointers.end(), pointer.begin(), pointer.end());
    return memory;
}

// A pointer may point to any byte that another pointer or a name reaches.
bool mayCoincide(Byte a, Byte b) {
    const bool haveOneBase = a.kind == b.kind && (a.isStatic() || a.id == b.id);
    return a.isMemory() && b.isMemory() && (haveOneBase ? a == b : !a.isApart && !b.isApart);
}

// Whether a byte may be written before another position has read it. Only a carry fixes the order of the positions.
bool mayOverwriteSource(const Op& op) {
    const bool goesUp = op.family() == OpFamily::Sum;
    for (const Bytes* list : {&op.left, &op.right})
        for (size_t read = 0; read < list->size(); ++read)
            for (size_t written = 0; written < (goesUp ? read : op.results.size()); ++written)
                if (read != written && mayCoincide((*list)[read], op.results[written])) return true;
    return false;
}

class MemoryFolder {
public:
    MemoryFolder(MachineFunction& function, const Traits& traits)
        : function_(function),
          traits_(traits),
          predecessors_(function.predecessors()),
          mentions_(function.countMentions()) {}

    void run() {
        for (Block& block : function_.blocks) {
            for (size_t i = block.ops.size(); i-- > 0;)
                if (isLoad(block.ops[i]) && foldLoad(block, i)) block.ops[i] = {};
            std::erase_if(block.ops, isGone);
            for (size_t i = 1; i < block.ops.size(); ++i)
                if (isStore(block.ops[i])) foldStore(block.ops, i);
            std::erase_if(block.ops, isGone);
        }
    }

private:
    bool isUsedOnce(const Bytes& bytes) const {
        return std::ranges::all_of(bytes,
                                   [this](const Byte& byte) { return byte.isVirtual() && mentions_[byte.id] == 2; });
    }
    bool hasRoomFor(const Op& op, const Bytes& pointer) const {
        return pointer.empty() || static_cast<int>(pointerNumber(op, pointer)) < traits_.pointersPerOperation;
    }

    bool accepts(const Op& user, const Op& load) const {
        if (shareAByte(user.pointers, load.results) || !hasRoomFor(user, load.pointers)) return false;
        const bool goesThroughPointer = !load.pointers.empty() || !user.pointers.empty();
        if (user.kind == OpKind::Move) {
            // The emitter finds a safe order for a copy only if it sees how the ends overlap, and is free to choose.
            const bool isOrderUnsafe = (user.pointers != load.pointers && !load.left[0].isApart) || user.isVolatile();
            if (isOrderUnsafe && user.results.size() > 1 && user.writesMemory()) return false;
            return !goesThroughPointer || user.left == load.results;
        }
        if (user.kind == OpKind::Call) return !goesThroughPointer && user.site->convention->kind != CallKind::Text;
        if (user.writesMemory()) return false;
        return user.isArithmetic() || user.kind == OpKind::Branch;
    }

    // The bytes of a word that is compared are used in a row of blocks.
    bool foldLoad(Block& start, size_t index) {
        const Op& load = start.ops[index];
        if (!isUsedOnce(load.results)) return false;
        std::vector<Op*> users;
        size_t found = 0;
        Block* block = &start;
        for (size_t i = index + 1, steps = 0; found < load.results.size(); ++i) {
            if (i == block->ops.size()) {
                block = found ? successorThatReads(*block, load.results) : nullptr;
                if (!block) return false;
                i = 0;
            }
            Op& op = block->ops[i];
            if (isGone(op)) continue;
            if (op.reads(load.results)) {
                if (!accepts(op, load)) return false;
                users.push_back(&op);
                for (const Byte& byte : load.results) found += op.reads({byte});
            } else if (++steps == lookAhead || (traits_.hasFewRegisters && !load.pointers.empty())) {
                return false;
            }
            const bool spoils = op.writesMemory() || op.isVolatile() || shareAByte(op.results, load.pointers);
            if (spoils && found < load.results.size()) return false;
        }
        for (Op* user : users)
            for (Bytes* list : {&user->left, &user->right})
                for (Byte& byte : *list)
                    if (const auto loaded = std::ranges::find(load.results, byte); loaded != load.results.end())
                        byte = adopt(*user, load.left[loaded - load.results.begin()], load.pointers);
        for (const Byte& byte : load.pointers)
            if (byte.isVirtual()) mentions_[byte.id] += static_cast<int>(users.size()) - 1;
        return true;
    }

    Block* successorThatReads(const Block& block, const Bytes& bytes) {
        for (const Edge& edge : block.successors) {
            Block& next = function_.blocks[edge.to];
            if (predecessors_[edge.to].size() == 1 && !next.ops.empty() && next.ops[0].reads(bytes)) return &next;
        }
        return nullptr;
    }

    // Only the store's address may be computed in between.
    void foldStore(std::vector<Op>& ops, size_t index) const {
        constexpr size_t mostBetween = 2;
        const size_t lowest = index - 1 - std::min(index - 1, traits_.hasFewRegisters ? 0 : mostBetween);
        size_t at = index - 1;
        while (at > lowest && ops[at].results != ops[index].left) --at;
        for (size_t i = at + 1; i < index; ++i) {
            const Op& between = ops[i];
            if (between.writesMemory() || between.isVolatile() || between.hasEffect() || ops[at].reads(between.results))
                return;
        }
        if (foldStore(ops[at], ops[index])) ops[index] = std::exchange(ops[at], {});
    }

    bool foldStore(Op& source, const Op& store) const {
        const bool isOnePass = source.isArithmetic() && (!source.isShift() || source.count == 1);
        if (!isOnePass || source.results != store.left || !isUsedOnce(store.left) ||
            !hasRoomFor(source, store.pointers))
            return false;
        if (store.pointers.size() > 2) return false;
        Op folded = source;
        for (size_t i = 0; i < store.results.size(); ++i)
            folded.results[i] = adopt(folded, store.results[i], store.pointers);
        if (mayOverwriteSource(folded)) return false;
        source = std::move(folded);
        return true;
    }

    MachineFunction& function_;
    const Traits& traits_;
    std::vector<std::vector<BlockId>> predecessors_;
    std::vector<int> mentions_;
};

// The amount by which an operation steps a register, if that is all it does.
std::optional<int> stepOf(const Op& op) {
    const auto isRegister = [](const Bytes& bytes) { return std::ranges::all_of(bytes, &Byte::isVirtual); };
    if (op.kind != OpKind::Add || op.left.size() > 2 || !isRegister(op.left) || !isRegister(op.results) ||
        !std::ranges::all_of(op.right, [](const Byte& byte) { return byte.isConstant(); }) ||
        shareAByte(op.left, op.results))
        return std::nullopt;
    return op.left.size() == 1 ? op.right[0].offset
                               : static_cast<int16_t>(op.right[0].offset | op.right[1].offset << 8);
}

// Accesses through the old value of a pointer go through the new one instead.
void rebase(Op& op, const Op& step, int amount) {
    const uint32_t number = pointerNumber(op, step.left);
    if (2 * static_cast<size_t>(number) == op.pointers.size() ||
        2 * static_cast<size_t>(pointerNumber(op, step.results)) < op.pointers.size())
        return;
    std::ranges::copy(step.results, &op.pointers[2 * static_cast<size_t>(number)]);
    op.forEachByte([&](Byte& byte) {
        if (byte.isIndirect() && byte.id == number) byte = byte.plus(-amount);
    });
}

void sinkStep(std::vector<Op>& ops, size_t index, int amount) {
    const Op step = ops[index];
    const auto redefines = [&](const Op& op) {
        return shareAByte(op.results, step.left) || shareAByte(op.results, step.results);
    };
    const size_t limit = std::min(ops.size(), index + lookAhead);
    size_t place = index;
    size_t next = index + 1;
    for (; next < limit && !ops[next].endsBlock() && !ops[next].reads(step.results) && !redefines(ops[next]); ++next)
        if (ops[next].reads(step.left)) place = next;
    std::rotate(&ops[index], &ops[index] + 1, &ops[place] + 1);

    constexpr int largestRebase = 4;
    if (step.left.size() != 2 || !formPair(step.results[0], step.results[1]) || std::abs(amount) > largestRebase)
        return;
    for (; next < limit && !redefines(ops[next]); ++next) rebase(ops[next], step, amount);
}

}  // namespace

void foldMemoryAccesses(MachineFunction& function, const Traits& traits) { MemoryFolder(function, traits).run(); }

void sinkSteps(MachineFunction& function) {
    for (Block& block : function.blocks)
        for (size_t i = block.ops.size(); i-- > 0;)
            if (const std::optional<int> amount = stepOf(block.ops[i])) sinkStep(block.ops, i, *amount);
}

}  // namespace elfc::codegen
