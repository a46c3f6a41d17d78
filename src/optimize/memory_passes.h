// The passes that remove or move loads and stores. Each says whether it changed anything.
#pragma once

#include <optional>

#include "optimize/program_passes.h"

namespace elfc::optimize {

class Aliases;

// Nothing if the bytes lie outside the variable, or hold part of an address.
std::optional<ir::Value> initialValue(const ir::Global& global, int offset, ir::Width width);
bool foldConstantLoads(ir::Function& function);
bool splitCopies(ir::Function& function);

bool forwardLoads(ir::Function& function, const Aliases& aliases);
bool removeDeadStores(ir::Function& function, const Aliases& aliases);
bool promoteInLoops(ir::Function& function, const Context& context, const Aliases& aliases);

bool simplifyGlobals(ir::Module& module, const Aliases& aliases);
bool localizeGlobals(ir::Module& module, const Tidy& tidy);
bool resolveCalls(ir::Module& module, const Context& context, const Aliases& aliases);

}  // namespace elfc::optimize
