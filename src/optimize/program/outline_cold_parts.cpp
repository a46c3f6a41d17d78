// Moves the rare parts of a busy function into functions of their own, and offers the rest to the inliner. If that
// declines, each part has one call, and comes back.
#include <algorithm>
#include <optional>
#include <unordered_set>
#include <vector>

#include "ir/analysis/call_graph.h"
#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "optimize/program/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr double mostRunsOfPart = 0.35;  // in a call
constexpr int smallestPart = 60;         // bytes, like the next
constexpr int largestRest = 200;
constexpr size_t mostInputs = 4;

// A block with all that it dominates. Control leaves either by returning, or for one block, with at most one value.
struct ColdPart {
    std::vector<Block*> blocks;
    std::vector<Instruction*> inputs;
    Block* next = nullptr;
    Instruction* result = nullptr;  // a phi of `next`
    int bytes = 0;
    double runs = 0;

    bool contains(const Block* block) const { return std::ranges::count(blocks, block) > 0; }
};

int bytesOf(const Block& block, const Costs& costs) {
    int bytes = 0;
    for (const Instruction* at : block) bytes += costOf(costs, *at).bytes;
    return bytes;
}

bool findInputs(ColdPart& part) {
    const auto note = [&](Value value) {
        Instruction* source = value.instruction();
        if (source && !part.contains(source->block()) && std::ranges::count(part.inputs, source) == 0)
            part.inputs.push_back(source);
        return !(value.isAddress() && value.symbol()->asLocal()) && part.inputs.size() <= mostInputs;
    };
    for (Block* block : part.blocks) {
        for (const Instruction* at : *block)
            if (at->op == Op::VariadicArea || at->op == Op::StackPointer || !std::ranges::all_of(at->operands(), note))
                return false;
        if (part.result && std::ranges::count(block->successors(), part.next) && !note(part.result->incoming(block)))
            return false;
    }
    return true;
}

bool findExit(ColdPart& part) {
    bool returns = false;
    std::vector<const Block*> leaving;
    for (const Block* block : part.blocks) {
        returns |= block->terminator()->op == Op::Return;
        for (Block* next : block->successors()) {
            if (part.contains(next)) continue;
            if (part.next && part.next != next) return false;
            part.next = next;
            leaving.push_back(block);
        }
    }
    if (!part.next) return true;
    for (Instruction* phi : phisOf(part.next)) {
        const Value first = phi->incoming(leaving[0]);
        const auto agrees = [&](const Block* from) { return phi->incoming(from) == first; };
        if (std::ranges::all_of(leaving, agrees) &&
            !(first.instruction() && part.contains(first.instruction()->block())))
            continue;
        if (std::exchange(part.result, phi)) return false;
    }
    return !returns;
}

std::optional<ColdPart> partAt(Block* first, const FlowAnalyses& flow, const Costs& costs) {
    ColdPart part;
    part.runs = flow.frequencies.of(first);
    if (part.runs > mostRunsOfPart || first->predecessors().size() != 1 || first->first()->op == Op::Phi)
        return std::nullopt;
    for (Block* block : flow.dominators.reversePostorder()) {
        if (!flow.dominators.dominates(first, block)) continue;
        part.blocks.push_back(block);
        part.bytes += bytesOf(*block, costs);
    }
    return part.bytes >= smallestPart && findExit(part) && findInputs(part) ? std::optional(part) : std::nullopt;
}

Function* makeFunction(Module& module, const Function& whole, const ColdPart& part) {
    Function* function = module.addFunction(whole.name + ".part", Linkage::Internal);
    function->position = whole.position;
    function->file = whole.file;
    function->hasMetProber = whole.hasMetProber;
    if (whole.measuredCalls) function->measuredCalls = MeasuredCalls{whole.measuredCalls->count * part.runs, false};
    function->signature.result =
        !part.next ? whole.signature.result : ValueType{part.result ? part.result->width() : Width::None};
    for (const Instruction* input : part.inputs) function->signature.parameters.push_back({input->width()});

    Builder entry(function->addBlock());
    entry.position = part.blocks[0]->first()->position;
    CloneMap map;
    const std::vector<Value> parameters = entry.parameters();
    for (size_t i = 0; i < parameters.size(); ++i) map.values[part.inputs[i]] = parameters[i];
    if (part.next) map.blocks[part.next] = function->addBlock();
    entry.jump(cloneBlocks(part.blocks, *function, map)[0]);
    if (!part.next) return function;
    Builder exit(map(part.next));
    exit.position = entry.position;
    Instruction* result = part.result ? exit.add(Op::Phi, part.result->width()) : nullptr;
    for (Block* block : part.blocks)
        if (result && std::ranges::count(block->successors(), part.next))
            result->addIncoming(map(part.result->incoming(block)), map(block));
    exit.add(Op::Return, Width::None, result ? std::vector<Value>{result} : std::vector<Value>());
    return function;
}

void outline(Module& module, Function& whole, const ColdPart& part) {
    Function* function = makeFunction(module, whole, part);
    Builder builder(whole.addBlock());
    builder.position = part.blocks[0]->first()->position;
    Instruction* call =
        builder.call(Value::address(function), function->signature, {part.inputs.begin(), part.inputs.end()});
    if (part.next) {
        const Block* leaving =
            *std::ranges::find_if(part.next->predecessors(), [&](const Block* from) { return part.contains(from); });
        for (Instruction* phi : phisOf(part.next))
            phi->addIncoming(phi == part.result ? Value(call) : phi->incoming(leaving), builder.block());
        builder.jump(part.next);
    } else {
        builder.add(Op::Return, Width::None,
                    call->width() == Width::None ? std::vector<Value>() : std::vector<Value>{call});
    }
    redirectEdge(part.blocks[0]->predecessors()[0], part.blocks[0], builder.block());
    removeUnreachableBlocks(whole);
}

std::optional<ColdPart> firstPartOf(const Function& function, const Context& context) {
    constexpr size_t mostBlocks = 200;
    if (function.blocks().size() > mostBlocks) return std::nullopt;
    const FlowAnalyses flow(function);
    std::vector<ColdPart> parts;
    int rest = 0;
    for (Block* block : flow.dominators.preorder()) {
        if (!parts.empty() && parts.back().contains(block)) continue;
        if (std::optional<ColdPart> part = partAt(block, flow, context.costs))
            parts.push_back(std::move(*part));
        else
            rest += bytesOf(*block, context.costs);
        if (rest > largestRest) return std::nullopt;
    }
    return parts.empty() ? std::nullopt : std::optional(parts[0]);
}

std::unordered_set<const Function*> functionsCalledInLoops(const Module& module) {
    std::unordered_set<const Function*> callees;
    for (const Function* caller : module.functions()) {
        const Loops loops(*caller, Dominators(*caller));
        for (const Instruction* call : instructionsOf(*caller, Op::Call))
            if (loops.loopOf(call->block())) callees.insert(call->callee());
    }
    return callees;
}

}  // namespace

bool outlineColdParts(Module& module, const Context& context) {
    const CallGraph graph(module);
    const std::unordered_set<const Function*> calledInLoops = functionsCalledInLoops(module);
    std::unordered_set<const Function*> shortened;
    for (Function* function : module.functions()) {
        const CallGraph::Node& node = graph[function];
        if (function->isLeftAsWritten || function->inlining == Inlining::Never || !isFinal(*function) ||
            !function->hardware.section.empty() || function->hardware.isNonBanked || node.isRecursive ||
            !calledInLoops.contains(function) || !ExchangeRate(context, *function, 1).isHot())
            continue;
        while (const std::optional<ColdPart> part = firstPartOf(*function, context)) {
            outline(module, *function, *part);
            shortened.insert(function);
        }
    }
    if (shortened.empty()) return false;
    Context withParts = context;
    withParts.calls = CallGraph(module).estimateCalls(context.costs.shareOfRun);
    inlineChosenForSpeed(module, withParts, shortened);
    return true;
}

}  // namespace elfc::optimize
