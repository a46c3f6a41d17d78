// Who may call whom in a module, counting calls through pointers and by way of code that the compiler cannot see.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "ir/module.h"

namespace elfc::ir {

// The runtime enters these to begin or end the program; nothing that was running goes on afterwards.
bool isEnteredByRuntime(const Function& function);
// An imported routine of the runtime, whose name begins with `__`. It never calls back, and touches only the memory
// that its arguments reach.
bool isRuntimeRoutine(const Function& function);
// Assembly, or a direct call of any other imported function: it may call every function that is open to foreign code.
bool runsForeignCode(const Instruction& instruction);

class CallGraph {
public:
    struct Node {
        Function* function = nullptr;
        std::vector<Instruction*> callSites;  // the direct calls of it
        std::vector<Function*> callees;       // the functions with a body that it may call, directly or by pointer
        bool isAddressTaken = false;          // named other than as the callee of a call
        bool isOpenToForeignCode = false;     // pinned, exported, or its address may have reached foreign code
        bool callsIndirectly = false;
        bool callsForeignCode = false;  // by itself, perhaps through a pointer
        bool isRecursive = false;       // it may be called while a call of it is under way
        int component = 0;              // the index in bottomUp()
    };

    explicit CallGraph(const Module& module);

    const Node& operator[](const Function* function) const { return nodes_[indexOf_.at(function)]; }  // with a body
    // The cycles of calls, and each other function by itself. Whatever a component may call is in it or before it.
    const std::vector<std::vector<Function*>>& bottomUp() const { return components_; }
    const std::vector<Function*>& addressTaken() const { return addressTaken_; }  // imported functions too
    const std::vector<Function*>& openToForeignCode() const { return open_; }
    // The functions of this module, imported ones too, that a call may go to.
    const std::vector<Function*>& targetsOf(const Instruction& call) const;
    // Whether a call through a pointer may also go to code that the module does not name.
    bool mayLeaveModule(const Instruction& call) const;

    // How often each function with a body is called in one run, as an estimate. The run, guessed or measured, is
    // scaled to a standard length; see `Costs::shareOfRun`. Use the map only to look up.
    std::unordered_map<const Function*, double> estimateCalls(double shareOfRun = 1) const;

private:
    struct Targets {
        std::vector<Function*> functions;
        std::vector<int> nodes;  // of those with a body
        bool hasForeign = false;
    };

    const Targets& findTargets(const Instruction& call) const;
    void findReferences(const Module& module);
    std::vector<int> findCallees(Node& node, std::vector<uint8_t>& isListed) const;

    std::vector<Node> nodes_;
    std::unordered_map<const Function*, int> indexOf_;
    std::vector<std::vector<Function*>> components_;
    std::vector<Function*> addressTaken_;
    std::vector<Function*> open_;
    mutable std::map<std::pair<std::vector<Symbol*>, decltype(Attributes::callees)>, Targets> targetsBySources_;
    bool hasForeignPointers_ = false;
};

}  // namespace elfc::ir
