// Looks for the places that score best. Everything starts in memory. Two greedy sweeps give each group of registers its
// best free place, the most used first. Then, until the effort is spent, a costly operation is picked at random, one of
// its values takes a register, and those in its way are placed again; the change stays unless the score is worse.
#include "codegen/allocate/allocate.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <utility>

#include "codegen/allocate/assignment.h"

namespace elfc::codegen {

namespace {

// The effort after the greedy sweeps is a fixed count, so that the same input gives the same code.
constexpr int64_t workPerOperation = 12000;
constexpr int64_t mostWorkPerFunction = 6000000;
constexpr int64_t hasteUnderStress = 10;  // poor places test as much as good ones
constexpr size_t mostVictims = 5;

class PlaceSearch {
public:
    PlaceSearch(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs, const Traits& traits,
                Assignment& assignment)
        : function_(function), ranges_(ranges), webs_(webs), traits_(traits), assignment_(assignment) {}

    void run(Goal goal, Stress stress) {
        const std::vector<int> order = affordable(groupsByMerit());
        sweep(order);
        if (goal == Goal::QuickBuild || order.empty()) return;
        sweep(order);
        const int64_t start = assignment_.work();
        const int64_t budget = std::min(workPerOperation * std::ssize(ranges_.points), mostWorkPerFunction) /
                               (stress ? hasteUnderStress : 1);
        constexpr int roundsPerSurvey = 32;
        constexpr int mostRoundsPerOperation = 8;
        for (int round = 0;
             assignment_.work() - start < budget && round < mostRoundsPerOperation * std::ssize(ranges_.points);
             ++round) {
            if (round % roundsPerSurvey == 0) survey();
            rebuildAround(pickPoint());
        }
        // The search has drifted among equally good places. With the first of them, more code is alike and is shared.
        takesFirstOfEquals_ = true;
        sweep(order);
    }

private:
    struct Change {
        RegisterId id;
        Place old;
    };

    // Much used and short-lived first.
    std::vector<int> groupsByMerit() const {
        std::vector<double> upTo{0};
        for (const LiveRanges::Point& point : ranges_.points) upTo.push_back(upTo.back() + 1 + point.block->weight);
        std::vector<double> merits;
        for (const Webs::Group& group : webs_.groups) {
            double uses = 0;
            double length = 1;
            for (const RegisterId id : group.members) {
                for (const PointId point : ranges_.mentions[id]) uses += upTo[point + 1] - upTo[point];
                for (const LiveRanges::Span span : ranges_.liveAfter[2 * size_t{id}])
                    length += upTo[span.end] - upTo[span.begin];
            }
            merits.push_back(uses * uses / length);
        }
        std::vector<int> order(merits.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int group) { return merits[group]; });
        return order;
    }

    // Trying a place takes time with the length of a range. Where hundreds are long and seldom used, few can have a
    // register anyway, so only the first are tried.
    std::vector<int> affordable(std::vector<int> order) const {
        constexpr int64_t lengthPerUse = 64;
        constexpr int64_t lengthPerFunction = 20000;
        constexpr int64_t lengthPerOperation = 32;
        int64_t allowance = lengthPerFunction + lengthPerOperation * std::ssize(ranges_.points);
        std::erase_if(order, [&](int group) {
            int64_t excess = 0;
            for (const RegisterId id : webs_.groups[group].members) {
                excess -= lengthPerUse * std::ssize(ranges_.mentions[id]);
                for (const LiveRanges::Span span : ranges_.liveAfter[2 * size_t{id}]) excess += span.end - span.begin;
            }
            return excess > 0 && (allowance -= excess) < 0;
        });
        return order;
    }

    void sweep(const std::vector<int>& order) {
        for (const int group : order) improve(webs_.groups[group]);
    }

    void improve(const Webs::Group& group) {
        const Score before = assignment_.score();
        const size_t mark = journal_.size();
        const Score after = placeBest(group);
        if (after > before || (after == before && !takesFirstOfEquals_)) undoTo(mark);
        if (mark == 0 && !isTrying_) journal_.clear();
    }

    void put(const Webs::Group& group, Place place) {
        for (const RegisterId id : group.members)
            assignment_.set(id, place == inMemory || group.size == 1 ? place : place + webs_.offsetOf[id]);
    }

    void clear(const Webs::Group& group) {
        for (const RegisterId id : group.members) journal_.push_back({id, assignment_.placeOf(id)});
        put(group, inMemory);
    }

    void undoTo(size_t mark) {
        for (; journal_.size() > mark; journal_.pop_back()) assignment_.set(journal_.back().id, journal_.back().old);
    }

    // The group must be in memory.
    std::vector<Place> freePlaces(const Webs::Group& group) const {
        UnitMask taken = 0;
        for (const RegisterId id : group.members)
            for (int half = 0; half < function_.registers[id].size; ++half)
                taken |= assignment_.takenFrom(2 * id + half) >> (group.size == 1 ? 0 : webs_.offsetOf[id] + half);
        std::vector<Place> places = group.size == 1 ? traits_.units : traits_.pairs;
        if (group.size == 2) std::ranges::transform(places, places.begin(), lowOf);
        std::erase_if(places, [&](Place place) { return taken & unitMask(place); });
        return places;
    }

    Score placeBest(const Webs::Group& group) {
        clear(group);
        Place best = inMemory;
        Score bestScore = assignment_.score();
        for (const Place place : freePlaces(group)) {
            put(group, place);
            if (const Score score = assignment_.score(); score < bestScore) {
                best = place;
                bestScore = score;
            }
        }
        put(group, best);
        return bestScore;
    }

    void survey() {
        assignment_.score();
        chances_.clear();
        // Operations that cost more are picked more often, but the hottest loop does not get all the attention.
        uint64_t total = 0;
        for (PointId point = 0; point < std::ssize(ranges_.points); ++point) {
            total += 1 + static_cast<uint64_t>(std::sqrt(static_cast<double>(assignment_.scoreAt(point))));
            chances_.push_back(total);
        }
    }

    size_t below(uint64_t limit) { return static_cast<size_t>(random_() % limit); }
    PointId pickPoint() {
        return static_cast<PointId>(std::ranges::upper_bound(chances_, below(chances_.back())) - chances_.begin());
    }
    const Webs::Group& someGroupOf(RegisterId id) {
        return webs_.groups[webs_.groupsOf[id][below(webs_.groupsOf[id].size())]];
    }

    // One of the operation's values takes a place at random, and those that were in its way look for others.
    void rebuildAround(PointId point) {
        std::vector<RegisterId> named = ranges_.points[point].registers;
        std::erase_if(named, [&](RegisterId id) { return ranges_.isSetAside[id]; });
        if (named.empty()) return;
        const Score before = assignment_.score();
        isTrying_ = true;
        const Webs::Group& chosen = someGroupOf(named[below(named.size())]);
        const Place place = chosen.size == 1 ? traits_.units[below(traits_.units.size())]
                                             : lowOf(traits_.pairs[below(traits_.pairs.size())]);
        clear(chosen);
        std::vector<const Webs::Group*> victims;
        if (evict(chosen, place, victims)) {
            put(chosen, place);
            for (const RegisterId id : named)
                if (victims.size() < mostVictims && std::ranges::count(chosen.members, id) == 0)
                    victims.push_back(&someGroupOf(id));
            for (size_t left = victims.size(); left > 1; --left) std::swap(victims[left - 1], victims[below(left)]);
            for (const Webs::Group* victim : victims) improve(*victim);
            for (const Webs::Group* victim : victims)
                if (victim->members.size() > 1 && assignment_.placeOf(victim->members[0]) == inMemory)
                    improveParts(*victim);
        }
        if (assignment_.score() > before) undoTo(0);
        journal_.clear();
        isTrying_ = false;
    }

    void improveParts(const Webs::Group& group) {
        constexpr size_t mostParts = 4;
        if (group.members.size() > mostParts) return;
        for (const RegisterId id : group.members) improve(webs_.groups[webs_.groupsOf[id][0]]);
    }

    bool evict(const Webs::Group& group, Place place, std::vector<const Webs::Group*>& victims) {
        for (const RegisterId id : group.members) {
            for (int half = 0; half < function_.registers[id].size; ++half) {
                const Unit wanted = place + (group.size == 1 ? 0 : webs_.offsetOf[id] + half);
                for (const uint32_t neighbour : ranges_.neighbours[2 * id + half]) {
                    const Place taken = assignment_.placeOf(neighbour / 2);
                    if (taken == inMemory || taken + static_cast<int>(neighbour % 2) != wanted) continue;
                    if (victims.size() == mostVictims) return false;
                    victims.push_back(&someGroupOf(neighbour / 2));
                    clear(*victims.back());
                }
            }
        }
        return true;
    }

    const MachineFunction& function_;
    const LiveRanges& ranges_;
    const Webs& webs_;
    const Traits& traits_;
    Assignment& assignment_;
    std::vector<Change> journal_;
    bool isTrying_ = false;
    bool takesFirstOfEquals_ = false;
    std::vector<uint64_t> chances_;
    std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same code
};

}  // namespace

Allocation allocate(MachineFunction function, const Traits& traits, Emitter& emitter, PriceCache& prices, Byte frame,
                    const SlotApart& slotApart, Goal goal) {
    const LiveRanges ranges(function);
    const Webs webs(function, ranges);
    Assignment assignment(function, ranges, webs, traits, emitter, prices, frame);
    PlaceSearch(function, ranges, webs, traits, assignment).run(goal, emitter.stress());

    Allocation result;
    const Slots slots =
        assignSlots(function, ranges, webs, assignment, slotApart, traits.hasPageRegister && goal != Goal::QuickBuild);
    result.frameSize = slots.frameSize;
    PointId point = 0;
    for (BlockId id = 0; id < std::ssize(function.blocks); ++id) {
        LiveUnits& live = result.live.emplace_back();
        for (const uint32_t byte : ranges.liveness.atStart(id))
            if (const Place place = assignment.placeOf(byte / 2); place != inMemory)
                live.atStart |= unitMask(place + static_cast<int>(byte % 2));
        for (Op& op : function.blocks[id].ops) {
            assignment.locate(op, [&](RegisterId spilled) { return slots.placeOf(webs.webOf[spilled], frame); });
            live.after.push_back(assignment.liveAfter(point++));
        }
    }
    result.blocks = std::move(function.blocks);
    return result;
}

}  // namespace elfc::codegen
