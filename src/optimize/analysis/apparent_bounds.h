// The largest value that the source, as it was written, says an index will take: by constants, masks, remainders,
// shifts and the tests of loops. It is a sign of what the program means to do, and proves nothing.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "ir/analysis/dominators.h"

namespace elfc::optimize {

// What it loads from a `const` variable, the distance that it takes between two members, or else itself.
ir::Value constantIn(ir::Value value);

class ApparentBounds {
public:
    explicit ApparentBounds(const ir::Module& module);

    std::optional<int> of(ir::Value index) { return of(index, 0); }

private:
    std::optional<int> of(ir::Value index, int depth);
    std::optional<int> ofOperation(const ir::Instruction& operation, int depth);
    std::optional<int> ofVariable(const ir::Instruction& load, int depth);

    std::unordered_map<const ir::Function*, std::vector<int>> largestArguments_;  // that are constant, or -1
    std::unordered_map<const ir::Function*, ir::Dominators> dominators_;
};

}  // namespace elfc::optimize
