// Webs that are never wanted at the same time share memory. Those that are accessed one after the other are first
// joined into clusters, the busiest pairs first, in which the second lies on the first or right after it. Each cluster
// then gets the lowest place where it meets no rival.
#include "codegen/allocate/slots.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

namespace elfc::codegen {

namespace {

constexpr int widestCluster = 32;
// Clusters leave gaps. They are made narrower until the frame is at most this much larger for them.
constexpr double mostGrowth = 1.25;
constexpr int freeGrowth = 4;
// Colder code gains more by being alike, and so shared.
constexpr Weight leastWeightApart = 2;

class SlotPlanner {
public:
    SlotPlanner(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs,
                const Assignment& assignment)
        : function_(function),
          ranges_(ranges),
          webs_(webs),
          assignment_(assignment),
          count_(static_cast<RegisterId>(function.registers.size())),
          sizes_(count_),
          rivals_(count_) {
        std::vector<std::vector<RegisterId>> members(count_);
        for (RegisterId id = 0; id < count_; ++id) {
            if (!isSpilled(id)) continue;
            const RegisterId web = webs.webOf[id];
            sizes_[web] = std::max(sizes_[web], webs.offsetOf[id] + function.registers[id].size);
            if (!ranges.isSetAside[id]) members[web].push_back(id);
        }
        std::vector<RegisterId> lastRivalOf(count_, count_);
        for (RegisterId web = 0; web < count_; ++web) {
            const auto avoid = [&](RegisterId other) {
                const std::optional<RegisterId> rival = sharedSlotOf(other);
                if (rival && *rival != web && std::exchange(lastRivalOf[*rival], web) != web)
                    rivals_[web].push_back(*rival);
            };
            for (const RegisterId id : members[web]) {
                for (const uint32_t byte : {2 * id, 2 * id + 1})
                    for (const uint32_t neighbour : ranges.neighbours[byte]) avoid(neighbour / 2);
                // Operations were priced with their operands apart.
                for (const PointId point : ranges.mentions[id])
                    std::ranges::for_each(ranges.points[point].registers, avoid);
            }
        }
    }

    std::map<RegisterId, Byte> takeOutBusyWebs(const SlotApart& slotApart) {
        std::vector<bool> isBusy(count_);
        for (const LiveRanges::Point& point : ranges_.points) {
            if (point.block->weight < leastWeightApart) continue;
            point.op->forEachSource([&](const Byte& byte) {
                if (byte.isVirtual() && isSpilled(byte.virtualRegister()))
                    isBusy[webs_.webOf[byte.virtualRegister()]] = true;
            });
        }
        // Single bytes are pushed in pairs around a recursive call.
        for (const LiveRanges::Point& point : ranges_.points)
            for (const Byte& kept : point.op->right)
                if (point.op->kind == OpKind::Call && kept.isVirtual() &&
                    sizes_[webs_.webOf[kept.virtualRegister()]] == 1)
                    isBusy[webs_.webOf[kept.virtualRegister()]] = false;
        std::map<RegisterId, Byte> apart;
        for (RegisterId web = 0; web < count_; ++web)
            if (isBusy[web]) apart[web] = slotApart(std::exchange(sizes_[web], 0));
        return apart;
    }

    Slots run(bool isWalked) {
        Slots plain = layOut({}, 0);
        if (!isWalked) return plain;
        const std::vector<Succession> successions = findSuccessions();
        for (int width = widestCluster; width > 2; width /= 2)
            if (Slots slots = layOut(successions, width); slots.frameSize <= mostGrowth * plain.frameSize + freeGrowth)
                return slots;
        return plain;
    }

private:
    struct Succession {
        RegisterId first;
        RegisterId second;
        double weight;
    };

    bool isSpilled(RegisterId id) const {
        return assignment_.placeOf(id) == inMemory && !ranges_.mentions[id].empty() &&
               !function_.registers[id].constant;
    }

    std::optional<RegisterId> sharedSlotOf(RegisterId id) const {
        return isSpilled(id) && !ranges_.isSetAside[id] ? std::optional(webs_.webOf[id]) : std::nullopt;
    }

    // Calls `visit` with the slot of each word in memory in the order of the accesses, or with nothing for other
    // memory.
    template <typename Visit>
    void forEachAccess(const Op& op, Visit visit) const {
        const auto visitWord = [&](const Bytes& list, size_t begin) {
            for (size_t i = begin; i < std::min(list.size(), begin + 2); ++i) {
                if (list[i].isNear) visit(std::nullopt);
                if (list[i].isVirtual() && sharedSlotOf(list[i].virtualRegister()))
                    visit(sharedSlotOf(list[i].virtualRegister()));
            }
        };
        const auto visitAll = [&](const Bytes& list) {
            for (size_t i = 0; i < list.size(); i += 2) visitWord(list, i);
        };
        visitAll(op.pointers);
        if (op.kind == OpKind::Call) {
            visitAll(op.right);
            visitAll(op.left);
            visit(std::nullopt);
            return visitAll(op.results);
        }
        for (size_t i = 0; i < std::max(op.left.size(), op.results.size()); i += 2) {
            const auto slotAt = [&](const Bytes& list) {
                return i < list.size() && list[i].isVirtual() ? sharedSlotOf(list[i].virtualRegister()) : std::nullopt;
            };
            if (op.kind == OpKind::Move && slotAt(op.left) && slotAt(op.left) == slotAt(op.results)) continue;
            for (const Bytes* list : {&op.left, &op.right, &op.results}) visitWord(*list, i);
        }
    }

    std::vector<Succession> findSuccessions() const {
        std::map<std::pair<RegisterId, RegisterId>, double> weights;
        const std::vector<std::vector<BlockId>> predecessors = function_.predecessors();
        std::vector<std::optional<RegisterId>> lastIn(function_.blocks.size());
        for (const BlockId id : function_.reversePostorder()) {
            const Block& block = function_.blocks[id];
            std::optional<RegisterId>& last = lastIn[id];
            if (predecessors[id].size() == 1) last = lastIn[predecessors[id][0]];
            for (const Op& op : block.ops) {
                forEachAccess(op, [&](std::optional<RegisterId> slot) {
                    if (last && slot && last != slot) weights[{*last, *slot}] += 1 + block.weight;
                    last = slot;
                });
            }
        }
        std::vector<Succession> successions;
        successions.reserve(weights.size());
        for (const auto& [webs, weight] : weights) successions.push_back({webs.first, webs.second, weight});
        std::ranges::stable_sort(successions, std::greater(), &Succession::weight);
        return successions;
    }

    // Moves the cluster of `web` into that of `anchor`, with `web` at `offset`, if there is room.
    bool join(RegisterId anchor, RegisterId web, int offset, int width) {
        const RegisterId into = clusterOf_[anchor];
        const RegisterId from = clusterOf_[web];
        const int shift = offset - offsets_[web];
        int lowest = offset;
        int highest = offset;
        for (const RegisterId cluster : {into, from}) {
            for (const RegisterId member : clusters_[cluster]) {
                const int start = offsets_[member] + (cluster == from ? shift : 0);
                lowest = std::min(lowest, start);
                highest = std::max(highest, start + sizes_[member]);
            }
        }
        if (highest - lowest > width) return false;
        for (const RegisterId member : clusters_[from]) {
            const int start = offsets_[member] + shift;
            for (const RegisterId rival : rivals_[member])
                if (clusterOf_[rival] == into && start < offsets_[rival] + sizes_[rival] &&
                    offsets_[rival] < start + sizes_[member])
                    return false;
        }
        for (const RegisterId member : std::exchange(clusters_[from], {})) {
            offsets_[member] += shift;
            clusterOf_[member] = into;
            clusters_[into].push_back(member);
        }
        for (const RegisterId member : clusters_[into]) offsets_[member] -= lowest;
        return true;
    }

    Slots layOut(const std::vector<Succession>& successions, int width) {
        constexpr size_t mostMembers = 128;  // bounds the time
        offsets_.assign(count_, 0);
        clusterOf_.resize(count_);
        clusters_.assign(count_, {});
        for (RegisterId web = 0; web < count_; ++web) {
            clusterOf_[web] = web;
            if (sizes_[web] && !ranges_.isSetAside[web]) clusters_[web] = {web};
        }
        for (const auto [first, second, weight] : successions) {
            if (clusterOf_[first] == clusterOf_[second] ||
                clusters_[clusterOf_[first]].size() + clusters_[clusterOf_[second]].size() > mostMembers)
                continue;
            const int start = offsets_[first];
            for (const int offset : {start + sizes_[first], start, start - sizes_[second]})
                if (join(first, second, offset, width)) break;
        }
        if (width) std::ranges::stable_sort(clusters_, std::greater(), &std::vector<RegisterId>::size);

        Slots slots;
        std::vector<bool> isPlaced(count_);
        for (const std::vector<RegisterId>& cluster : clusters_) place(cluster, isPlaced, slots.frameSize);
        for (RegisterId web = 0; web < count_; ++web)
            if (ranges_.isSetAside[web]) offsets_[web] = std::exchange(slots.frameSize, slots.frameSize + sizes_[web]);
        slots.offsetOf = offsets_;
        return slots;
    }

    void place(const std::vector<RegisterId>& cluster, std::vector<bool>& isPlaced, int& frameSize) {
        if (cluster.empty()) return;
        std::vector<bool> isClosed(frameSize + 1);
        for (const RegisterId web : cluster) {
            for (const RegisterId rival : rivals_[web]) {
                if (!isPlaced[rival]) continue;
                const int distance = offsets_[rival] - offsets_[web];
                for (int at = std::max(0, distance - sizes_[web] + 1); at < distance + sizes_[rival]; ++at)
                    isClosed[at] = true;
            }
        }
        const auto start = static_cast<int>(std::find(isClosed.begin(), isClosed.end(), false) - isClosed.begin());
        for (const RegisterId web : cluster) {
            offsets_[web] += start;
            isPlaced[web] = true;
            frameSize = std::max(frameSize, offsets_[web] + sizes_[web]);
        }
    }

    const MachineFunction& function_;
    const LiveRanges& ranges_;
    const Webs& webs_;
    const Assignment& assignment_;
    RegisterId count_;
    // All by web.
    std::vector<int> sizes_;
    std::vector<std::vector<RegisterId>> rivals_;
    std::vector<int> offsets_;  // in its cluster, until that is placed
    std::vector<RegisterId> clusterOf_;
    std::vector<std::vector<RegisterId>> clusters_;
};

}  // namespace

Slots assignSlots(const MachineFunction& function, const LiveRanges& ranges, const Webs& webs,
                  const Assignment& assignment, const SlotApart& slotApart, bool isWalked) {
    SlotPlanner planner(function, ranges, webs, assignment);
    std::map<RegisterId, Byte> apart;
    if (slotApart) apart = planner.takeOutBusyWebs(slotApart);
    Slots slots = planner.run(isWalked);
    slots.apart = std::move(apart);
    return slots;
}

}  // namespace elfc::codegen
