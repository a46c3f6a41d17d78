// Shared sequences on the 1802.
#pragma once

#include <map>
#include <span>

#include "codegen/emit/target.h"
#include "cpu/cdp1802/share/flow.h"

namespace elfc::cdp1802 {

// What the callers of a function count on.
struct Contract {
    codegen::UnitMask results = 0;
    codegen::UnitMask changes = 0;
    bool hasUnseenCallers = false;
    bool returns = true;
};
using Contracts = std::map<codegen::SymbolId, Contract>;

Contracts contractsOf(std::span<const codegen::CompiledFunction> functions);
void shareSequences(assemble::List& list, const codegen::Sharable& sharable, const Contracts& contracts,
                    const MarkedCalls& calls);

}  // namespace elfc::cdp1802
