// Drops the instructions of finished functions whose results nothing reads.
#pragma once

#include "cpu/cdp1802/share/sharing.h"

namespace elfc::cdp1802 {

void removeDeadStores(assemble::List& list, const codegen::Sharable& sharable, const Contracts& contracts,
                      const MarkedCalls& calls);

}  // namespace elfc::cdp1802
