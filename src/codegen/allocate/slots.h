// The places in the frame of the values that got no register.
#pragma once

#include <vector>

#include "codegen/allocate/assignment.h"

namespace elfc::codegen {

struct Slots {
    std::vector<int> offsetOf;  // by web
    int frameSize = 0;
};

// `isWalked`: a pointer steps from each access to the next, so the order of the slots matters.
Slots assignSlots(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs,
                  const Assignment& assignment, bool isWalked);

}  // namespace elfc::codegen
