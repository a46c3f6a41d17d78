// What the descriptor is put together from.
#pragma once

#include "cpu/statements.h"
#include "ir/costs.h"

namespace elfc::z80 {

// costs.cpp
ir::Costs costs();
ir::Costs z180Costs();  // in T-states

// stack_habits.cpp
void surveyStack(const cpu::Statements& statements, cpu::StackHabits& habits);

}  // namespace elfc::z80
