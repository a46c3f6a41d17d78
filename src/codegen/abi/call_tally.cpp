#include "codegen/abi/call_tally.h"

#include <algorithm>

#include "codegen/machine/weights.h"

namespace elfc::codegen {

void CallNesting::add(const std::vector<ir::Function*>& component, int unchecked) {
    int depth = 0;
    for (const ir::Function* function : component) {
        if (calls_[function].callsForeignCode) depth = deepest_;
        for (const ir::Function* callee : calls_[function].callees) depth = std::max(depth, depths_[callee]);
    }
    depth += calls_[component[0]].isRecursive ? 2 + unchecked : 1;
    for (const ir::Function* function : component) depths_[function] = depth;
    deepest_ = std::max(deepest_, depth);
}

void RoutineCalls::add(const MachineFunction& function) {
    for (const Block& block : function.blocks) {
        for (const Op& op : block.ops) {
            if (op.kind != OpKind::Call) continue;
            const Convention& callee = *op.site->convention;
            if (callee.kind != CallKind::Routine && callee.kind != CallKind::LeafRoutine) continue;
            if (callee.isPure && !weights_.contains(callee.symbol)) pure_.push_back(callee.symbol);
            weights_[callee.symbol] += block.weight;
        }
    }
}

std::optional<std::vector<std::string>> RoutineCalls::busyOnes(const ir::Module& module,
                                                               const assemble::List& list) const {
    // What a routine's quick form typically saves in a call, and what it adds.
    constexpr double instructionsSaved = 25;
    constexpr double bytesAdded = 150;
    const auto isMeasured = [](const ir::Function* function) { return function->measuredCalls.has_value(); };
    if (std::ranges::none_of(module.functions(), isMeasured)) return std::nullopt;
    std::vector<std::string> busy;
    for (const auto& [symbol, weight] : weights_)
        if (pays(weight, instructionsSaved, bytesAdded)) busy.push_back(list.nameOf(symbol));
    return busy;
}

}  // namespace elfc::codegen
