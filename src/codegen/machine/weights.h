// How much the speed of each block of the program matters.
#pragma once

#include <memory>
#include <unordered_map>

#include "codegen/machine/goal.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/frequency.h"

namespace elfc::codegen {

class Weights {
public:
    // How much of a guess is doubted; each includes those before it.
    enum class Doubt : uint8_t { Branches, Loops, Magnitude };

    struct OfFunction {
        OfFunction(const ir::Function& function, Weight entry, Doubt doubt);
        Weight of(const ir::Block* block) const;

        ir::Dominators dominators;
        ir::Loops loops;
        ir::Frequencies frequencies;
        Weight entry;
        Doubt doubt;
    };

    // `hasDispatcher`: shared code is so cheap to call that its weight decides the size of nearly every block.
    Weights(const ir::Module& module, const ir::CallGraph& calls, const Tradeoff& tradeoff, bool hasDispatcher);
    const OfFunction& operator[](const ir::Function* function) const { return *functions_.at(function); }

private:
    std::unordered_map<const ir::Function*, std::unique_ptr<OfFunction>> functions_;
};

double executionsAt(Weight weight);  // as if the goal were speed
Rates ratesAt(Weight weight, int instructionCycles);
// By a typical operation, less what its time is worth. It errs high, since the bytes of spills are shared too.
double bytesSavedBySharing(Weight weight);
// Whether saving that many instructions pays for that many more bytes.
inline bool pays(Weight weight, double instructionsSaved, double bytes) { return weight * instructionsSaved >= bytes; }

}  // namespace elfc::codegen
