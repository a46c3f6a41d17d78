// What several passes need to know about symbols and calls, and the edits of calls that they share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/analysis/call_graph.h"
#include "ir/builder.h"
#include "ir/edit.h"
#include "ir/module.h"

namespace elfc::ir {

// No other definition can take its place.
inline bool isFinal(const Symbol& symbol) {
    return symbol.linkage == Linkage::Internal || symbol.linkage == Linkage::Exported;
}
// Only the code of this module can name it.
inline bool isPrivate(const Symbol& symbol) { return symbol.linkage == Linkage::Internal && !symbol.isPinned; }
// Otherwise a function that is left as written only calls `setjmp`.
inline bool holdsAssembly(const Function& function) {
    return function.isLeftAsWritten && !instructionsOf(function, Op::Assembly).empty();
}

// Nothing if the bytes lie outside the variable, or hold part of an address.
std::optional<Value> initialValue(const Global& global, int offset, Width width);
std::optional<std::string> constantText(Value address);  // up to its terminator

// Makes a call pass and receive what `wanted` says, which may have further parameters, and returns the call that does.
Instruction* conformCall(Instruction* call, const Signature& wanted);
// The address of a block of arguments takes the place of the last named one.
Signature withArgumentBlock(Signature signature);
Value addScratch(const Builder& builder, int size);  // the address of a new Local

bool matchesCallee(const Instruction& call);
// Its parameters get only what its direct calls pass.
bool hasOnlyMatchingCalls(const CallGraph::Node& function);
// Makes a direct call pass and receive exactly what its callee declares, and returns the call that does.
Instruction* matchCallee(Instruction* call);
// Puts a direct call of `target` in front of a call through a pointer, for when the pointer holds that function.
Instruction* peelTarget(Instruction* call, Function* target);

}  // namespace elfc::ir
