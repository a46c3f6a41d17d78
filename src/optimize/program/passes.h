// The passes that look at more than one function. Each says whether it changed anything.
#pragma once

#include <unordered_set>

#include "ir/link/link.h"
#include "optimize/cost/context.h"

namespace elfc::optimize {

bool internalize(ir::Module& module, const Context& context);
bool removeUnused(ir::Module& module, const Context& context);
bool cleanUpReached(ir::Module& module, const Context& context);
bool mergeLiterals(ir::Module& module);
bool releaseOverflowHandler(ir::Module& module);  // once nothing is recursive

bool specializeFormats(ir::Module& module, const ir::Library& library);  // before the variadic calls are lowered
bool foldPrefixTests(ir::Module& module, const ir::Library& library);
bool foldLibraryCalls(ir::Function& function);

bool inlineForSize(ir::Module& module, const Context& context);
bool inlineForSpeed(ir::Module& module, const Context& context);
// The same, for the calls of some functions only.
bool inlineChosenForSpeed(ir::Module& module, const Context& context,
                          const std::unordered_set<const ir::Function*>& chosen);
bool outlineColdParts(ir::Module& module, const Context& context);
bool refineSignatures(ir::Module& module, const Context& context);
bool loopTailRecursion(ir::Function& function);
bool peelGuards(ir::Function& function, const Context& context);

}  // namespace elfc::optimize
