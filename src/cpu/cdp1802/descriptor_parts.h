// What the descriptor is put together from.
#pragma once

#include "cpu/statements.h"
#include "ir/costs.h"
#include "object/cpu.h"

namespace elfc::cdp1802 {

// costs.cpp
ir::Costs costs();  // in machine cycles

// stack_habits.cpp
void surveyStack(const cpu::Statements& statements, cpu::StackHabits& habits);

}  // namespace elfc::cdp1802
