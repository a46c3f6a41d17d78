// Where the arguments of a variadic call lie in the block that VariadicArea points to.
#pragma once

#include <algorithm>
#include <vector>

#include "ir/instruction.h"

namespace elfc::ir {

struct VariadicLayout {
    struct Slot {
        size_t argument = 0;
        int offset = 0;
    };

    // The block starts with the last named argument. A struct lies in it by value.
    VariadicLayout(const Signature& call, int namedCount) {
        for (size_t i = std::max(namedCount, 1) - 1; i < call.parameters.size(); ++i) {
            const ValueType& type = call.parameters[i];
            slots.push_back({i, size});
            size += ((type.aggregateSize ? type.aggregateSize : bytesOf(type.width)) + 1) & ~1;
        }
    }

    std::vector<Slot> slots;
    int size = 0;
};

}  // namespace elfc::ir
