// The register allocator.
#pragma once

#include <vector>

#include "codegen/allocate/price_cache.h"
#include "codegen/allocate/slots.h"
#include "codegen/emit/emitter.h"
#include "codegen/emit/target.h"
#include "codegen/machine/liveness.h"
#include "codegen/machine/machine_ir.h"

namespace elfc::codegen {

// A function whose operands are all in their places.
struct Allocation {
    std::vector<Block> blocks;
    std::vector<LiveUnits> live;
    int frameSize = 0;
};

// Spilled values go in memory from `frame` upwards.
Allocation allocate(MachineFunction function, const Traits& traits, Emitter& emitter, PriceCache& prices, Byte frame,
                    const SlotApart& slotApart, Goal goal);

}  // namespace elfc::codegen
