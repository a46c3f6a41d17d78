// Moving a register marks as stale the operations that name it, and those in its range whose price depended on whether
// its units were live. `score` prices only the stale ones, and asks the emitter only for what is not in the cache.
#include "codegen/allocate/assignment.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "codegen/machine/weights.h"

namespace elfc::codegen {

namespace {

// Above any real score, yet many of them add up without overflow.
constexpr Score impossible = Score{1} << 44;
// In units of work, which is about the time to visit one operation.
constexpr int lookUpWork = 8;
constexpr int searchWork = 400;

uint64_t mixIn(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15ULL;
    return hash ^ (hash >> 29);
}

uint64_t mixIn(uint64_t hash, Byte byte) {
    const uint64_t flags =
        static_cast<uint64_t>(byte.kind) << 2 | static_cast<uint64_t>(byte.isVolatile) << 1 | byte.isNear;
    return mixIn(hash, flags << 48 | static_cast<uint64_t>(static_cast<uint16_t>(byte.offset)) << 32 | byte.id);
}

// Operations of similar weight share their cached prices.
Rates rounded(Rates rates) {
    constexpr Score leastPerCycle = 16;
    constexpr Score mostBytesPerCycle = 16;
    const auto exponent = std::bit_width(static_cast<uint64_t>(rates.perCycle)) / 2 * 2;
    return {std::clamp(Score{1} << exponent, leastPerCycle, mostBytesPerCycle * rates.perByte), rates.perByte};
}

}  // namespace

Assignment::Assignment(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs,
                       const Traits& traits, Emitter& emitter, PriceCache& prices, Byte frame)
    : function_(function),
      ranges_(ranges),
      webs_(webs),
      traits_(traits),
      emitter_(emitter),
      prices_(prices),
      allocation_(prices.startAllocation()),
      frame_(frame),
      places_(function.registers.size(), inMemory),
      registerNumbers_(function.registers.size()),
      webNumbers_(function.registers.size()),
      points_(ranges.points.size()) {
    for (PointId point = 0; point < std::ssize(points_); ++point) {
        points_[point].rates = ratesAt(ranges.points[point].block->weight, traits.instructionCycles);
        points_[point].shape = shapeOf(point);
        stale_.push_back(point);
    }
    if (traits.sharingUnits) findRents();
}

// Besides the sharing that is lost meanwhile, the units must be loaded again afterwards.
void Assignment::findRents() {
    constexpr double reloadBytes = 3;
    std::vector<double> upTo{0};
    for (const LiveRanges::Point& point : ranges_.points)
        upTo.push_back(upTo.back() + bytesSavedBySharing(point.block->weight));
    const auto perByte = static_cast<double>(ratesAt(0, traits_.instructionCycles).perByte);
    for (size_t id = 0; id < places_.size(); ++id) {
        double bytes = 0;
        for (const LiveRanges::Span span : ranges_.liveAfter[2 * id]) bytes += upTo[span.end] - upTo[span.begin];
        rents_.push_back(static_cast<Score>(perByte * (bytes + std::min(reloadBytes, reloadBytes * bytes))));
    }
}

Score Assignment::rentOf(RegisterId id) const {
    return places_[id] != inMemory && (unitMask(places_[id]) & traits_.sharingUnits) ? rents_[id] : 0;
}

// Operations that differ only in the names of their registers get the same numbers.
void Assignment::numberRegistersAt(PointId point) {
    const std::vector<RegisterId>& named = ranges_.points[point].registers;
    for (int i = static_cast<int>(named.size()); i-- > 0;)
        registerNumbers_[named[i]] = webNumbers_[webs_.webOf[named[i]]] = i;
}

uint64_t Assignment::shapeOf(PointId point) {
    const Op& op = *ranges_.points[point].op;
    numberRegistersAt(point);
    uint64_t hash =
        mixIn(static_cast<uint64_t>(op.kind) << 16 | static_cast<uint64_t>(op.test) << 8 | op.isHot, op.count);
    hash = mixIn(hash, rounded(points_[point].rates).perCycle);
    hash = mixIn(hash, Byte::at(frame_.symbol(), 0));
    if (op.table) hash = mixIn(hash, op.table->size());
    if (op.site) {
        hash = mixIn(hash, allocation_);  // conventions change as functions are compiled
        hash = mixIn(hash, std::bit_cast<uintptr_t>(op.site->convention));
        for (const Byte& place : op.site->argumentPlaces) hash = mixIn(hash, place);
    }
    for (const Bytes* list : {&op.results, &op.left, &op.right, &op.pointers}) {
        hash = mixIn(hash, list->size());
        for (Byte byte : *list) {
            if (byte.isVirtual()) {
                const RegisterId id = byte.virtualRegister();
                hash = mixIn(hash, function_.registers[id].constant.value_or(Byte()));
                byte.offset = static_cast<int16_t>(2 * webNumbers_[webs_.webOf[id]] + webs_.offsetOf[id]);
                byte.id = 2 * static_cast<uint32_t>(registerNumbers_[id]) + byte.id % 2;
            }
            hash = mixIn(hash, byte);
        }
    }
    return hash;
}

void Assignment::set(RegisterId id, Place place) {
    if (places_[id] == place) return;
    occupy(id, -1);
    total_ -= rentOf(id);
    places_[id] = place;
    total_ += rentOf(id);
    occupy(id, 1);
    for (const PointId point : ranges_.mentions[id]) markStale(point);
}

void Assignment::occupy(RegisterId id, int change) {
    if (places_[id] == inMemory) return;
    for (int half = 0; half < function_.registers[id].size; ++half) {
        const Unit unit = places_[id] + half;
        const UnitMask mask = unitMask(unit);
        for (const LiveRanges::Span span : ranges_.liveAfter[2 * id + half]) {
            work_ += span.end - span.begin;
            for (PointId point = span.begin; point < span.end; ++point) {
                PointState& state = points_[point];
                state.holders[unit] = static_cast<uint16_t>(state.holders[unit] + change);
                state.live = state.holders[unit] ? state.live | mask : state.live & ~mask;
                if (state.consulted & mask) markStale(point);
            }
        }
    }
}

void Assignment::markStale(PointId point) {
    if (!points_[point].isStale) stale_.push_back(point);
    points_[point].isStale = true;
}

UnitMask Assignment::takenFrom(uint32_t byte) const {
    UnitMask taken = 0;
    for (const uint32_t neighbour : ranges_.neighbours[byte])
        if (places_[neighbour / 2] != inMemory)
            taken |= unitMask(places_[neighbour / 2] + static_cast<int>(neighbour % 2));
    return taken;
}

Score Assignment::score() {
    for (const PointId point : stale_) {
        PointState& state = points_[point];
        const PriceCache::Entry& cached = priceAt(point);
        Score score = cached.price ? state.rates(*cached.price) : impossible;
        if (score && ranges_.points[point].block->isOnEdge) score += state.rates(traits_.jumpPrice());
        total_ += score - state.score;
        state.score = score;
        state.consulted = cached.consulted;
        state.isStale = false;
    }
    stale_.clear();
    return total_;
}

// Under some seeds memory is so dear that values take every register, and leave the emitter none to work with.
Price Assignment::noiseAt(PointId point) const {
    const Stress stress = emitter_.stress();
    constexpr int dearSpill = 40;  // instructions
    const int perSpill = dearSpill * stress.draw(3, 2);
    uint64_t places = point;
    int instructions = 0;
    for (const RegisterId id : ranges_.points[point].registers) {
        places = mixIn(places, places_[id] + 1);
        if (places_[id] == inMemory) instructions += perSpill;
    }
    return Price{traits_.instructionCycles, 1} * (instructions + stress.draw(places, 1 + 4 * stress.draw(2, 3)));
}

const PriceCache::Entry& Assignment::priceAt(PointId point) {
    const PointState& state = points_[point];
    uint64_t key = state.shape;
    for (const RegisterId id : ranges_.points[point].registers) key = mixIn(key, places_[id] + 1);
    work_ += lookUpWork;
    key |= uint64_t{1} << 63;
    PriceCache::Entry* entry = prices_.find(key, state.live);
    if (!entry) entry = &prices_.add(askEmitter(point, key));
    // The effort is counted as if the cache began empty, so that a function's code does not depend on the others.
    if (std::exchange(entry->lastAllocation, allocation_) != allocation_) work_ += searchWork;
    return *entry;
}

PriceCache::Entry Assignment::askEmitter(PointId point, uint64_t key) {
    const PointState& state = points_[point];
    // Slots get their addresses later; until then each is far from anything else.
    constexpr int firstSlot = -16;
    located_ = *ranges_.points[point].op;
    numberRegistersAt(point);
    locate(located_, [&](RegisterId id) {
        Byte slot = frame_;
        slot.offset = static_cast<int16_t>(firstSlot * (webNumbers_[webs_.webOf[id]] + 1));
        return slot;
    });
    const Rates rates = rounded(state.rates);
    PriceCache::Entry cached;
    cached.key = key;
    for (const Emitter::Alternative& way : emitter_.explore({&located_, state.live}, {}, rates, 0))
        if (!cached.price || rates(way.price + way.priceToSettle) < rates(*cached.price))
            cached.price = way.price + way.priceToSettle;
    if (emitter_.stress() && cached.price) cached.price = *cached.price + noiseAt(point);
    cached.consulted = emitter_.consulted();
    cached.live = state.live & cached.consulted;
    return cached;
}

}  // namespace elfc::codegen
