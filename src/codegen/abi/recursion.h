// What recursion needs of the stack, and the ways to need less.
#pragma once

#include <vector>

#include "codegen/emit/options.h"
#include "codegen/emit/target.h"
#include "codegen/machine/weights.h"
#include "ir/analysis/call_graph.h"

namespace elfc::codegen {

// recursion.cpp
// Whether the function that holds this instruction may be entered again before it ends.
bool mayReenter(const ir::Instruction& instruction, const ir::CallGraph& calls);
// Where a recursive function checks the stack and makes room for its locals; null if it needs neither. Outside the
// blocks that this one dominates, nothing can reach a local.
const ir::Block* findOpeningBlock(const ir::Function& function, const ir::CallGraph& calls, const Weights& weights);
// Functions that need not check the stack, since every cycle through them holds another that does.
std::vector<const ir::Function*> findUncheckedFunctions(const std::vector<ir::Function*>& component,
                                                        const ir::CallGraph& calls, const Weights& weights);

// passed_parameters.cpp
// Makes a variable of each parameter that a cycle of calls mostly passes on unchanged.
void sharePassedParameters(ir::Module& module, const Traits& traits, const Options& options);

}  // namespace elfc::codegen
