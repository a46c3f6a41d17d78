// A word that is only counted down to zero is kept as its low byte and the number of times that this will reach zero.
// A round then steps and tests one byte, and the other needs no register.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "codegen/machine/weights.h"
#include "codegen/select/passes.h"
#include "codegen/select/prices.h"
#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

Op makeSum(Bytes results, Bytes left, int amount) {
    Op op = makeMove(std::move(results), std::move(left));
    op.kind = OpKind::Add;
    op.right = constantBytes(static_cast<uint64_t>(amount), op.left.size());
    return op;
}

bool isVirtualWord(const Bytes& bytes) {
    return bytes.size() == 2 && bytes[0].isVirtual() && formPair(bytes[0], bytes[1]);
}

class CounterSplitter {
public:
    explicit CounterSplitter(MachineFunction& function) : function_(function), mentions_(function.countMentions()) {
        for (BlockId id = 0; id < std::ssize(function.blocks); ++id) {
            const std::vector<Op>& ops = function.blocks[id].ops;
            if (ops.empty() || !ops.back().isPlainMove()) continue;
            const Bytes& results = ops.back().results;
            for (size_t at = 0; at + 1 < results.size(); ++at)
                if (formPair(results[at], results[at + 1])) copiesTo_[results[at].id].push_back({id, at});
        }
    }

    void run() {
        for (auto id = static_cast<BlockId>(function_.blocks.size()); id-- > 0;) {
            const std::vector<Op>& ops = function_.blocks[id].ops;
            if (ops.empty()) continue;
            const Op& test = ops.back();
            if (test.kind != OpKind::Branch || test.test != Test::Equal || !isVirtualWord(test.left) ||
                constantValue(test.right) != 0)
                continue;
            const auto step = std::ranges::find(ops, test.left, &Op::results);
            if (step != ops.end() && step->kind == OpKind::Add && isVirtualWord(step->left) &&
                constantValue(step->right) == 0xffff && step->left != step->results && isWorthSplitting(*step, id))
                split(id, step - ops.begin());
        }
    }

private:
    // A word among the copies that end a block, which is where phis get their values.
    struct Copy {
        BlockId block;
        size_t at;
    };

    Op& opOf(Copy copy) { return function_.blocks[copy.block].ops.back(); }
    Bytes sourceOf(Copy copy) { return slice(opOf(copy).left, copy.at, copy.at + 2); }

    bool isWorthSplitting(const Op& step, BlockId block) {
        const std::vector<Copy>& copies = copiesTo_[step.left[0].id];
        int rounds = 0;
        double saving = byteCounterSaving * function_.blocks[block].weight;
        for (const Copy copy : copies) {
            const Bytes source = sourceOf(copy);
            if (std::ranges::any_of(source, &Byte::isNone)) return false;
            if (source == step.results)
                ++rounds;
            else
                saving -= byteCounterSetUp * function_.blocks[copy.block].weight;
        }
        for (const size_t half : {0, 1})
            if (mentions_[step.left[half].id] != std::ssize(copies) + 1 ||
                mentions_[step.results[half].id] != rounds + 2)
                return false;
        return rounds > 0 && pays(1, saving, byteCounterBytes);
    }

    Byte newByte() { return function_.newRegister(1)[0]; }

    // Each byte is one more than that of the count less one.
    Bytes convert(const Bytes& count, Block& block) {
        if (const std::optional<uint64_t> known = constantValue(count))
            return {count[0], Byte::constant(((*known - 1) >> 8) + 1)};
        const Bytes less = function_.newRegister(2);
        const Bytes result{newByte(), newByte()};
        block.ops.insert(block.ops.end() - 1, {makeSum(less, count, -1), makeSum({result[0]}, {less[0]}, 1),
                                               makeSum({result[1]}, {less[1]}, 1)});
        block.isOnEdge = false;
        return result;
    }

    void split(BlockId id, std::ptrdiff_t stepIndex) {
        const Op step = function_.blocks[id].ops[stepIndex];
        const Bytes before{newByte(), newByte()};
        const Bytes after{newByte(), newByte()};
        for (const Copy copy : copiesTo_[step.left[0].id]) {
            const Bytes source = sourceOf(copy);
            const Bytes value = source == step.results ? after : convert(source, function_.blocks[copy.block]);
            std::ranges::copy(before, &opOf(copy).results[copy.at]);
            std::ranges::copy(value, &opOf(copy).left[copy.at]);
        }

        const std::vector<Edge> ways = function_.blocks[id].successors;
        const double chanceOfZero = ways[0].probability + ways[1].probability / 256;
        const BlockId outerId =
            function_.addBlock(function_.blocks[id].weight * chanceOfZero, function_.blocks[id].loop);
        Block& inner = function_.blocks[id];
        Op test = inner.ops.back();
        inner.ops.pop_back();
        inner.ops.erase(inner.ops.begin() + stepIndex);
        const auto countDown = [&](Block& block, Byte to, Byte from, BlockId ifZero, double chance) {
            block.ops.push_back(makeSum({to}, {from}, -1));
            block.ops.back().position = test.position;
            test.left = {to};
            test.right = {Byte::constant(0)};
            block.ops.push_back(test);
            block.successors = {{ifZero, chance}, {ways[1].to, 1 - chance}};
        };
        inner.ops.push_back(makeMove({after[1]}, {before[1]}));
        countDown(inner, after[0], before[0], outerId, chanceOfZero);
        countDown(function_.blocks[outerId], after[1], after[1], ways[0].to, ways[0].probability / chanceOfZero);
    }

    MachineFunction& function_;
    std::vector<int> mentions_;
    std::unordered_map<uint32_t, std::vector<Copy>> copiesTo_;  // by the low byte
};

}  // namespace

void countInBytes(MachineFunction& function) { CounterSplitter(function).run(); }

}  // namespace elfc::codegen
