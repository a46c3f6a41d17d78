// The selector's walk over blocks and instructions.
//
// Blocks go in reverse postorder, so each value's bytes are known before its uses. A phi gets virtual registers at the
// start, and each edge into its block one copy for all the phis, in a block of its own if the edge leaves a branch.
#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "codegen/machine/symbols.h"
#include "codegen/select/low_addresses.h"
#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

// Each phi comes before the one whose old value it takes, unless they form a cycle.
std::vector<const ir::Instruction*> phisInOrderOfCopying(const ir::Block* from, const ir::Block* to) {
    const auto sourceOf = [&](const ir::Instruction* phi) -> const ir::Instruction* {
        const ir::Instruction* source = phi->incoming(from).instruction();
        return source && source != phi && source->op == ir::Op::Phi && source->block() == to ? source : nullptr;
    };
    std::vector<const ir::Instruction*> phis;
    std::unordered_map<const ir::Instruction*, int> readers;
    for (const ir::Instruction* phi = to->first(); phi->op == ir::Op::Phi; phi = phi->next()) {
        phis.push_back(phi);
        ++readers[sourceOf(phi)];
    }
    std::vector<const ir::Instruction*> order;
    constexpr int done = -1;
    for (const ir::Instruction* phi : phis) {
        while (phi && readers[phi] == 0) {
            order.push_back(phi);
            readers[phi] = done;
            --readers[phi = sourceOf(phi)];
        }
    }
    for (const ir::Instruction* phi : phis)
        if (readers[phi] != done) order.push_back(phi);
    return order;
}

}  // namespace

Bytes constantBytes(uint64_t value, size_t size) {
    Bytes bytes;
    for (size_t i = 0; i < size; ++i) bytes.push_back(Byte::constant(value >> (8 * i)));
    return bytes;
}

std::optional<uint64_t> constantValue(const Bytes& bytes) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
        if (!bytes[i].isConstant()) return std::nullopt;
        value |= static_cast<uint64_t>(bytes[i].offset) << (8 * i);
    }
    return value;
}

Bytes slice(const Bytes& bytes, size_t begin, size_t end) {
    return {bytes.begin() + static_cast<std::ptrdiff_t>(begin), bytes.begin() + static_cast<std::ptrdiff_t>(end)};
}

Selector::Selector(const ir::Function& source, const ProgramContext& program, bool checksStack)
    : source_(source),
      program_(program),
      traits_(program.traits),
      weights_(program.weights[&source]),
      node_(program.calls[&source]),
      values_(source.instructionIdLimit()),
      isLowAddress_(findLowAddresses(source, program.storage, weights_)),
      blocks_(source.blockIdLimit()),
      pointersAtEnd_(source.blockIdLimit()),
      checksStack_(checksStack) {}

MachineFunction Selector::run() {
    function_.keepsBlockOrder = source_.isLeftAsWritten;
    createBlocks();
    selectEntry();
    for (const ir::Block* block : weights_.dominators.reversePostorder()) selectBlock(*block);
    if (source_.isLeftAsWritten)
        for (const ir::Block* block : source_.blocks())
            if (!weights_.dominators.isReachable(block)) selectBlock(*block);
    selectExit();
    return std::move(function_);
}

void Selector::createBlocks() {
    ir::Sites* sites = program_.options.sites;
    if (sites) sites->add(source_);
    for (const ir::Loop* loop : weights_.loops.innermostFirst())
        function_.loopParents.push_back(loop->parent ? loop->parent->index : noLoop);
    for (const ir::Block* block : source_.blocks()) {
        const ir::Loop* loop = weights_.loops.loopOf(block);
        blocks_[block->id()] = function_.addBlock(weights_.of(block), loop ? loop->index : noLoop);
        if (sites) function_.blocks.back().site = sites->of(block);
        for (const ir::Instruction* phi : *block)
            if (phi->op == ir::Op::Phi) values_[phi->id()] = function_.newValue(ir::bytesOf(phi->width()));
    }
}

void Selector::selectBlock(const ir::Block& block) {
    sourceBlock_ = &block;
    current_ = blocks_[block.id()];
    pointers_.clear();
    if (block.predecessors().size() == 1 && !traits_.hasFewRegisters && !source_.isLeftAsWritten)
        pointers_ = pointersAtEnd_[block.predecessors()[0]->id()];
    divisions_.clear();
    edges_.clear();
    if (&block == openingBlock_) openFrame();
    if (selectCopyLoop(block)) return;
    for (const ir::Instruction* instruction : block) {
        if (instruction->op == ir::Op::Phi || instruction->op == ir::Op::Parameter) continue;
        setPosition(instruction->position);
        if (instruction->isTerminator())
            selectTerminator(*instruction);
        else
            select(*instruction);
    }
    pointersAtEnd_[block.id()] = pointers_;
}

void Selector::select(const ir::Instruction& instruction) {
    const auto size = static_cast<size_t>(ir::bytesOf(instruction.width()));
    Bytes& result = values_[instruction.id()];
    switch (instruction.op) {
    case ir::Op::Compare:
    case ir::Op::FCompare: result = {valueOf(comparisonOf(instruction))}; break;
    case ir::Op::Load: result = load(locate(instruction, 0), size, instruction.isVolatile); break;
    case ir::Op::Store: {
        if (stepInMemory(instruction)) break;
        Bytes value = bytesOf(instruction.operand(1));
        store(locate(instruction, 0), std::move(value), instruction.isVolatile);
        break;
    }
    case ir::Op::Copy: selectCopy(instruction); break;
    case ir::Op::Fill: selectFill(instruction); break;
    case ir::Op::Call: result = selectCall(instruction); break;
    case ir::Op::StackPointer: result = stackAddress(0); break;
    case ir::Op::Assembly: result = selectAssembly(instruction); break;
    default: result = selectArithmetic(instruction); break;
    }
    if (result.size() != size) throw std::logic_error("a value of the wrong size in " + source_.name);
}

void Selector::selectTerminator(const ir::Instruction& terminator) {
    const ir::Block* block = terminator.block();
    const std::span<ir::Block* const> targets = terminator.blocks();
    if (terminator.op == ir::Op::Return) return selectReturn(terminator);
    if (targets.empty()) return;
    if (std::ranges::count(targets, targets[0]) == std::ssize(targets)) {
        copyToPhis(block, targets[0]);
        return jump(targetOf(block, targets[0]));
    }
    if (terminator.op == ir::Op::Switch) return selectSwitch(terminator);
    Comparison isZero = zeroTestOf(terminator.operand(0));
    branch(std::move(isZero),
           {edgeTo(block, targets[1]), edgeTo(block, targets[0]), weights_.frequencies.probability(block, targets[1])});
}

void Selector::setPosition(const ir::Position& position) {
    if (!position.origin || (position.origin == sourcePosition_.origin && position.line == sourcePosition_.line))
        return;
    sourcePosition_ = position;
    position_ = positionIn(program_.list, position);
}

Bytes Selector::bytesOf(ir::Value value) {
    const auto size = static_cast<size_t>(ir::bytesOf(value.width()));
    if (const ir::Instruction* instruction = value.instruction()) {
        // Unreachable code may use a value before it is defined.
        const Bytes& known = values_[instruction->id()];
        return known.empty() ? constantBytes(0, size) : known;
    }
    if (!value.isAddress()) return constantBytes(value.isConstant() ? value.bits() : 0, size);
    const auto onStack = stackOffsets_.find(value.symbol());
    if (onStack != stackOffsets_.end()) return stackAddress(onStack->second + value.offset());
    return program_.storage.addressOf(program_.storage.place(value.symbol(), value.offset()));
}

BlockId Selector::targetOf(const ir::Block* from, const ir::Block* to) {
    return isInLateFrame(from) && !isInLateFrame(to) ? closeFrameBefore(blocks_[to->id()]) : blocks_[to->id()];
}

BlockId Selector::edgeTo(const ir::Block* from, const ir::Block* to) {
    const BlockId target = targetOf(from, to);
    if (to->first()->op != ir::Op::Phi) return target;
    const auto [edge, isNew] = edges_.try_emplace(to->id());
    if (!isNew) return edge->second;
    const LoopId loop = function_.commonLoop(function_.blocks[current_].loop, function_.blocks[target].loop);
    edge->second = function_.addBlock(weights_.of(from) * weights_.frequencies.probability(from, to), loop);
    function_.blocks[edge->second].isOnEdge = true;
    if (const ir::Sites* sites = program_.options.sites) function_.blocks[edge->second].site = sites->of(from, to);
    const BlockId branching = std::exchange(current_, edge->second);
    copyToPhis(from, to);
    jump(target);
    current_ = branching;
    return edge->second;
}

void Selector::copyToPhis(const ir::Block* from, const ir::Block* to) {
    Bytes phis;
    Bytes incoming;
    for (const ir::Instruction* phi : phisInOrderOfCopying(from, to)) {
        const Bytes& variable = values_[phi->id()];
        const ir::Value value = phi->incoming(from);
        const Bytes bytes = value.isUndefined() ? Bytes(variable.size()) : bytesOf(value);
        phis.insert(phis.end(), variable.begin(), variable.end());
        incoming.insert(incoming.end(), bytes.begin(), bytes.end());
    }
    const size_t width = widthOfMoves(phis.size());
    if (phis.size() > width) {
        std::unordered_map<uint32_t, size_t> partOf;
        for (size_t i = 0; i < phis.size(); ++i) partOf[phis[i].id] = i / width;
        for (size_t i = 0; i < incoming.size(); ++i) {
            const auto writer = incoming[i].isVirtual() ? partOf.find(incoming[i].id) : partOf.end();
            if (writer != partOf.end() && writer->second < i / width) incoming[i] = copy({incoming[i]})[0];
        }
    }
    for (size_t begin = 0; begin < phis.size(); begin += width) {
        const size_t end = std::min(begin + width, phis.size());
        add(OpKind::Move, {phis.begin() + begin, phis.begin() + end},
            {incoming.begin() + begin, incoming.begin() + end});
    }
}

Op& Selector::add(OpKind kind, Bytes results, Bytes left, Bytes right) {
    Op& op = function_.blocks[current_].ops.emplace_back();
    op.kind = kind;
    op.results = std::move(results);
    op.left = std::move(left);
    op.right = std::move(right);
    op.position = position_;
    return op;
}

Bytes Selector::copy(const Bytes& value) {
    return add(OpKind::Move, function_.newValue(static_cast<int>(value.size())), value).results;
}

BlockId Selector::newBlock(double timesAsOften) {
    return function_.addBlock(weight() * timesAsOften, function_.blocks[current_].loop);
}

void Selector::jump(BlockId to) { function_.blocks[current_].successors = {{to, 1}}; }

}  // namespace elfc::codegen
