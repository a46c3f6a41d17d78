// Calls overlap by recursion, by interrupts and hooks, and on several stacks.
#include "optimize/analysis/static_locals.h"

#include <algorithm>

#include "ir/rewrite/calls.h"
#include "ir/stacks.h"

namespace elfc::optimize {

using namespace ir;

StaticLocals::StaticLocals(Module& module, const CallGraph& graph, int spareBytes)
    : module_(module), graph_(graph), bytesLeft_(spareBytes) {
    const auto mayRunAtAnyTime = [&](const Function* function) {
        return mayRunAtAnyTime_.contains(function) || function->mayInterrupt || function->hardware.isHandler() ||
               graph[function].isOpenToForeignCode;
    };
    for (auto component = graph.bottomUp().rbegin(); component != graph.bottomUp().rend(); ++component) {
        if (std::ranges::none_of(*component, mayRunAtAnyTime)) continue;
        for (const Function* function : *component) {
            mayRunAtAnyTime_.insert(function);
            mayRunAtAnyTime_.insert(graph[function].callees.begin(), graph[function].callees.end());
        }
    }
    for (Function* function : module.functions()) {
        for (const auto& local : function->locals) owners_[local.get()] = function;
        if (holdsAssembly(*function)) withAssembly_.insert(function);
    }
}

bool StaticLocals::hasOneInstance(const Local& local) const {
    const Function* owner = ownerOf(&local);
    return !graph_[owner].isRecursive && !mayRunAtAnyTime_.contains(owner) && !withAssembly_.contains(owner) &&
           stacksOf(module_) == Stacks::One;
}

Global* StaticLocals::makeVariable(const Local& local) {
    const Function* owner = ownerOf(&local);
    const int bytes = owner->name == "main" || owner->name == "__start" ? 0 : local.size;
    if (!hasOneInstance(local) || local.isPinned || bytes > bytesLeft_) return nullptr;
    bytesLeft_ -= bytes;
    Global* variable = module_.addGlobal(owner->name + "." + local.name, Linkage::Internal);
    variable->size = local.size;
    variable->recordTag = local.recordTag;
    variable->isExposed = local.isExposed;
    variable->hardware = local.hardware;
    variable->position = owner->position;
    return variable;
}

}  // namespace elfc::optimize
