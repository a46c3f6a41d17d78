// The largest value that the source, as it was written, says an index will take: by a constant, a mask, a remainder, or
// the test of a loop. It is a sign of what the program means to do, and proves nothing.
#pragma once

#include <optional>

#include "ir/analysis/dominators.h"

namespace elfc::optimize {

class ApparentBounds {
public:
    explicit ApparentBounds(const ir::Function& function) : function_(function) {}

    std::optional<int> of(ir::Value index, const ir::Block* block) { return of(index, block, 0); }

private:
    std::optional<int> of(ir::Value index, const ir::Block* block, int depth);
    std::optional<int> ofVariable(ir::Value address, const ir::Block* block);

    const ir::Function& function_;
    std::optional<ir::Dominators> dominators_;
};

}  // namespace elfc::optimize
