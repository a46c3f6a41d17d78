// Reorders finished code so that a byte is used while it is still in D.
#pragma once

#include <vector>

#include "assemble/list.h"
#include "cpu/cdp1802/share/flow.h"

namespace elfc::cdp1802 {

// `steps` are the unit's, and are stale if it says that it has changed anything.
bool joinChains(assemble::Unit& unit, const std::vector<FlowStep>& steps);

}  // namespace elfc::cdp1802
