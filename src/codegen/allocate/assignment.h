// A place for every virtual register, and what the function scores with those places. The score of each operation
// comes from the emitter, so the allocator needs to know nothing about the CPU. Changes are priced incrementally.
#pragma once

#include <array>
#include <vector>

#include "codegen/allocate/live_ranges.h"
#include "codegen/allocate/price_cache.h"
#include "codegen/emit/emitter.h"
#include "codegen/emit/target.h"

namespace elfc::codegen {

// The unit of a register's low byte, or memory.
using Place = int;
constexpr Place inMemory = -1;

class Assignment {
public:
    // Everything starts in memory, which the emitter always accepts. `frame` says what kind of memory that is.
    Assignment(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs, const Traits& traits,
               Emitter& emitter, PriceCache& prices, Byte frame);

    Place placeOf(RegisterId id) const { return places_[id]; }
    void set(RegisterId id, Place place);
    Score score();
    Score scoreAt(PointId point) const { return points_[point].score; }  // as of the last `score`
    UnitMask liveAfter(PointId point) const { return points_[point].live; }
    UnitMask takenFrom(uint32_t byte) const;  // the units of the bytes that interfere with it
    int64_t work() const { return work_; }    // counts the effort so far

    // Replaces the operation's virtual bytes. `slotOf(RegisterId)` gives the memory of a register's web.
    template <typename SlotOf>
    void locate(Op& op, SlotOf slotOf) const {
        const auto placeByte = [&](Byte& byte, bool isResult) {
            if (!byte.isVirtual()) return;
            const RegisterId id = byte.virtualRegister();
            const int half = static_cast<int>(byte.id % 2);
            const std::optional<Byte>& constant = function_.registers[id].constant;
            if (places_[id] != inMemory)
                byte = Byte::inUnit(places_[id] + half);
            else if (constant)
                byte = isResult ? Byte() : *constant;
            else
                byte = slotOf(id).plus(webs_.offsetOf[id] + half);
        };
        for (Byte& byte : op.results) placeByte(byte, true);
        op.forEachSource([&](Byte& byte) { placeByte(byte, false); });
    }

private:
    struct PointState {
        Rates rates;
        uint64_t shape = 0;  // equal for operations that cost the same with their registers in the same places
        std::array<uint16_t, unitLimit> holders{};
        UnitMask live = 0;
        Score score = 0;
        UnitMask consulted = 0;
        bool isStale = true;
    };

    uint64_t shapeOf(PointId point);
    void numberRegistersAt(PointId point);
    void findRents();
    Score rentOf(RegisterId id) const;
    void occupy(RegisterId id, int change);
    void markStale(PointId point);
    Price noiseAt(PointId point) const;
    const PriceCache::Entry& priceAt(PointId point);
    PriceCache::Entry askEmitter(PointId point, uint64_t key);

    const MachineFunction& function_;
    const LiveRanges& ranges_;
    const Webs& webs_;
    const Traits& traits_;
    Emitter& emitter_;
    PriceCache& prices_;
    uint32_t allocation_;
    Byte frame_;
    std::vector<Place> places_;
    std::vector<Score> rents_;          // by register: what it costs to keep shared code from its units
    std::vector<int> registerNumbers_;  // as of the last `numberRegistersAt`
    std::vector<int> webNumbers_;
    std::vector<PointState> points_;
    std::vector<PointId> stale_;
    Op located_;
    Score total_ = 0;
    int64_t work_ = 0;
};

}  // namespace elfc::codegen
