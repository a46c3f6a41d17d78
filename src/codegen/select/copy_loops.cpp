// A loop that only moves bytes, up or down, becomes the CPU's repeating instruction. That goes in the same order, so
// unlike a Copy it is right when the two ends overlap, and nothing need be known about the pointers.
//
// The block is selected as its first round, which gives the addresses and the distance to the bound. Each value that is
// used afterwards is then moved on by the other rounds.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

constexpr int longestCopyLoop = 16;  // instructions

// The access of each kind in a loop of one block, and how much its other values change in each round.
class CopyLoop {
public:
    explicit CopyLoop(const ir::Block& block) : block_(block) {}

    bool match() {
        const ir::Instruction& branch = *block_.terminator();
        if (branch.op != ir::Op::Branch || std::ranges::count(branch.blocks(), &block_) != 1) return false;
        int length = 0;
        for (const ir::Instruction* instruction : block_)
            if (++length > longestCopyLoop || !admit(*instruction)) return false;
        if (!load || !store || store->operand(1).instruction() != load || load->users().size() != 1) return false;

        bool goesOnIfUnequal = branch.blocks()[0] == &block_;
        tested = branch.operand(0);
        bound = ir::Value::constant(tested.width(), 0);
        if (comparison_) {
            if (tested.instruction() != comparison_) return false;
            goesOnIfUnequal ^= comparison_->condition == ir::Condition::Eq;
            tested = comparison_->operand(0);
            bound = comparison_->operand(1);
            if (strideOf(tested) == 0) std::swap(tested, bound);
        }
        const int direction = strideOf(load->operand(0));
        return goesOnIfUnequal && tested.width() <= ir::Width::Word && std::abs(strideOf(tested)) == 1 &&
               strideOf(bound) == 0 && std::abs(direction) == 1 && strideOf(store->operand(0)) == direction;
    }

    int strideOf(ir::Value value) const {
        const auto found = strides_.find(value.instruction());
        return found == strides_.end() ? 0 : found->second;
    }

    const ir::Instruction* load = nullptr;
    const ir::Instruction* store = nullptr;
    ir::Value tested;  // the loop ends when this meets the bound
    ir::Value bound;

private:
    bool admit(const ir::Instruction& at) {
        const auto isFirstOfKind = [&](const ir::Instruction*& slot) { return !std::exchange(slot, &at); };
        int& stride = strides_[&at];
        switch (at.op) {
        case ir::Op::Branch: return true;
        case ir::Op::Load: return at.width() == ir::Width::Byte && !at.isVolatile && isFirstOfKind(load);
        case ir::Op::Store: return !at.isVolatile && isFirstOfKind(store);
        case ir::Op::Compare:
            return (at.condition == ir::Condition::Eq || at.condition == ir::Condition::Ne) && at.users().size() == 1 &&
                   isFirstOfKind(comparison_);
        case ir::Op::Trunc: stride = strideOf(at.operand(0)); break;
        case ir::Op::Add: stride = strideOf(at.operand(0)) + strideOf(at.operand(1)); break;
        case ir::Op::Phi: {
            const ir::Instruction* next = at.incoming(&block_).instruction();
            if (!next || next->op != ir::Op::Add || next->operand(0).instruction() != &at ||
                !next->operand(1).isConstant() || at.width() > ir::Width::Word)
                return false;
            stride = static_cast<int>(next->operand(1).signedBits());
            break;
        }
        default: return false;
        }
        return std::abs(stride) <= 1;
    }

    const ir::Block& block_;
    const ir::Instruction* comparison_ = nullptr;
    std::unordered_map<const ir::Instruction*, int> strides_;
};

// If the two differ only by added constants.
std::optional<int> distanceBetween(ir::Value from, ir::Value to) {
    const auto strip = [](ir::Value& value) {
        int offset = 0;
        for (const ir::Instruction* sum;
             (sum = value.instruction()) && sum->op == ir::Op::Add && sum->operand(1).isConstant();
             value = sum->operand(0))
            offset += sum->operand(1).offset();
        return offset;
    };
    const int distance = strip(to) - strip(from);
    return from == to ? std::optional(distance) : std::nullopt;
}

}  // namespace

bool Selector::selectCopyLoop(const ir::Block& block) {
    const ir::Dominators& dominators = weights_.dominators;
    const auto comesLater = [&](const ir::Block* from) { return dominators.order(from) > dominators.order(&block); };
    CopyLoop loop(block);
    if (!traits_.blockCopy || source_.isLeftAsWritten || program_.options.goal == Goal::QuickBuild ||
        std::ranges::any_of(block.predecessors(), comesLater) || !loop.match())
        return false;

    const ir::Block* exit = block.successors()[block.successors()[0] == &block];
    function_.blocks[current_].weight *= weights_.frequencies.probability(&block, exit);
    setPosition(loop.store->position);
    for (const ir::Instruction* instruction : block)
        if (instruction->op == ir::Op::Add || instruction->op == ir::Op::Trunc) select(*instruction);
    const bool countsUp = loop.strideOf(loop.tested) > 0;
    const Bytes high = bytesOf(countsUp ? loop.bound : loop.tested);
    const Bytes repeats = extend(sum(OpKind::Subtract, high, bytesOf(countsUp ? loop.tested : loop.bound)), 2, false);
    const Bytes count = sum(OpKind::Add, repeats, constantBytes(1, 2));
    const std::array accesses{loop.store, loop.load};
    const std::vector<Bytes> ends =
        call(*traits_.blockCopy, {startOfBlock(*loop.store, 0), startOfBlock(*loop.load, 0), count});
    lastOp().count = loop.strideOf(loop.load->operand(0)) > 0 ? 0 : repeatsDownwards;

    for (ir::Instruction* instruction : block) {
        const int stride = loop.strideOf(instruction);
        Bytes& value = values_[instruction->id()];
        if (stride == 0) continue;
        value = sum(stride > 0 ? OpKind::Add : OpKind::Subtract, value, extend(repeats, value.size(), false));
        // The instruction leaves both pointers one step past their last bytes.
        for (size_t i = 0; i < accesses.size(); ++i)
            if (const std::optional<int> distance = distanceBetween(accesses[i]->operand(0), instruction))
                value = sum(OpKind::Add, ends[i], constantBytes(static_cast<uint64_t>(*distance - stride), 2));
    }
    copyToPhis(&block, exit);
    jump(targetOf(&block, exit));
    return true;
}

}  // namespace elfc::codegen
