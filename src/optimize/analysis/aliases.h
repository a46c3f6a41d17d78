// What each instruction may read and write, calls included, and whether two accesses may overlap.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "optimize/analysis/points_to.h"

namespace elfc::optimize {

// The bytes that an access touches.
struct Region {
    ir::Value base;
    int offset = 0;
    int size = 0;  // 0 if it is not known
    ir::Member member;
    const ObjectSet* objects = nullptr;

    int distanceTo(const Region& other) const { return static_cast<int16_t>(other.offset - offset); }
    bool covers(const Region& inner) const {
        return base == inner.base && inner.size > 0 && distanceTo(inner) >= 0 && distanceTo(inner) + inner.size <= size;
    }
    bool mayBeDevice() const { return base.isConstant(); }  // the program's own such accesses are volatile
    bool isSame(const Region& other) const { return size == other.size && covers(other); }
};

bool hasCycle(const ir::Function& function);

// The answers about a function hold until it is compacted. An instruction made later may touch anything.
class Aliases {
public:
    explicit Aliases(const ir::Module& module);

    struct Effects {
        ObjectSet reads;
        ObjectSet writes;
        bool mustRun = false;  // it does more than read and write memory, or may never end

        bool add(const Effects& other);
    };

    const ir::CallGraph graph;
    const PointsTo pointsTo;

    const Effects& effectsOf(const ir::Instruction& instruction) const;
    Region regionOf(const ir::Instruction& access) const;  // what a Load reads, or a Store, Copy or Fill writes
    // Two regions with one base must have seen the same value of it.
    bool mayRead(const ir::Instruction& instruction, const Region& region) const;
    bool mayWrite(const ir::Instruction& instruction, const Region& region) const;

private:
    void describe(const ir::Function& function);
    bool summarize(const ir::Function& function);
    const Effects& effectsOfCall(const ir::Instruction& call);

    std::unordered_map<const ir::Function*, std::vector<Effects>> effects_;  // by instruction id
    std::unordered_map<const ir::Function*, Effects> summaries_;
    // Within one round of summaries, so that many calls through one long table go over it once.
    std::map<std::tuple<const std::vector<ir::Function*>*, std::vector<int>, bool>, Effects> effectsByTargets_;
    Effects runtime_;
    Effects foreign_;
    Effects anything_;
};

}  // namespace elfc::optimize
