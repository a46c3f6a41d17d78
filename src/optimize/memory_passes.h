// The passes that remove or move loads and stores. Each says whether it changed anything.
#pragma once

#include <optional>

#include "optimize/context.h"

namespace elfc::optimize {

// Nothing if the bytes lie outside the variable, or hold part of an address.
std::optional<ir::Value> initialValue(const ir::Global& global, int offset, ir::Width width);
bool foldConstantLoads(ir::Function& function);

}  // namespace elfc::optimize
