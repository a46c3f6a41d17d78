// The places in the frame of the values that got no register.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "codegen/allocate/assignment.h"

namespace elfc::codegen {

struct Slots {
    std::vector<int> offsetOf;  // by web
    int frameSize = 0;
    std::map<RegisterId, Byte> apart;  // the webs that are not in the frame

    Byte placeOf(RegisterId web, Byte frame) const {
        return apart.contains(web) ? apart.at(web) : frame.plus(offsetOf[web]);
    }
};

// Makes a variable of that size. If there is such a function, each value that is often read gets one in place of a
// slot, so that it can move into the code that reads it.
using SlotApart = std::function<Byte(int size)>;

// `isWalked`: a pointer steps from each access to the next, so the order of the slots matters.
Slots assignSlots(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs,
                  const Assignment& assignment, const SlotApart& slotApart, bool isWalked);

}  // namespace elfc::codegen
