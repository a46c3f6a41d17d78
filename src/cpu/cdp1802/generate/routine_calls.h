// Calls of the routines that a program declares with `__routine`.
#pragma once

#include <span>

#include "codegen/emit/foreign_abi.h"

namespace elfc::cdp1802 {

// As ForeignAbi::callRoutine.
codegen::RoutineCall callRoutine(const codegen::Convention& routine, assemble::Value entry,
                                 std::span<const ir::Routine::Member> members);

}  // namespace elfc::cdp1802
