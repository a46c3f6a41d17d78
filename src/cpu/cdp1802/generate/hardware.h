// The 1802's ports, flags and interrupts.
#pragma once

#include <optional>
#include <vector>

#include "codegen/emit/target.h"
#include "cpu/cdp1802/generate/linkage.h"

namespace elfc::cdp1802 {

std::optional<codegen::Convention> conventionOf(ir::Intrinsic intrinsic);
std::vector<assemble::Item> codeOf(ir::Intrinsic intrinsic, assemble::List& list,
                                   object::Features features);  // X is 2 before and after
int addHandlerEntry(const codegen::HandlerEntry& entry, Linkage& linkage, const codegen::Surroundings& surroundings);

}  // namespace elfc::cdp1802
