// What the calls of the functions compiled so far add up to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "codegen/machine/machine_ir.h"
#include "ir/analysis/call_graph.h"

namespace elfc::codegen {

// How many calls may be open at once, counted as for the stack: a cycle only as far as its next check.
class CallNesting {
public:
    explicit CallNesting(const ir::CallGraph& calls) : calls_(calls) {}

    // Callees come first. `unchecked` of its functions do not check the stack.
    void add(const std::vector<ir::Function*>& component, int unchecked);
    int deepest() const { return deepest_; }

private:
    const ir::CallGraph& calls_;
    std::unordered_map<const ir::Function*, int> depths_;
    int deepest_ = 0;
};

// How much each of the runtime's routines is called.
class RoutineCalls {
public:
    void add(const MachineFunction& function);
    const std::vector<SymbolId>& pureOnes() const { return pure_; }
    // Those that are worth the bytes of their quick forms; nothing unless the program has a profile.
    std::optional<std::vector<std::string>> busyOnes(const ir::Module& module, const assemble::List& list) const;

private:
    std::map<SymbolId, Weight> weights_;
    std::vector<SymbolId> pure_;
};

}  // namespace elfc::codegen
