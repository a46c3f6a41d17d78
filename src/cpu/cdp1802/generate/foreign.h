// ElfC's ABI: arguments and frames on the stack that R7 points into, the result in RA, and R9 at the dispatch table.
#pragma once

#include <memory>

#include "codegen/emit/foreign_abi.h"
#include "object/cpu.h"

namespace elfc::cdp1802 {

std::unique_ptr<codegen::ForeignAbi> makeForeignAbi(object::Features features);

}  // namespace elfc::cdp1802
