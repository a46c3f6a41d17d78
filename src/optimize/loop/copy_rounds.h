// Copies the body of a loop.
#pragma once

#include <vector>

#include "ir/analysis/loops.h"
#include "ir/edit.h"

namespace elfc::optimize {

// Makes each value that is used after the loop leave it through a phi. Each exit must have a block of its own.
void closeLoop(const ir::Loop& loop, const ir::Dominators& dominators);
// Of a closed loop. `map` gives the values of the header's phis. The copy still goes round to its own header.
void copyRound(const std::vector<ir::Block*>& blocks, ir::CloneMap& map);

}  // namespace elfc::optimize
