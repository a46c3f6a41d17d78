// Other functions cannot name a local. It can become a variable if no two calls of its function overlap.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "ir/analysis/call_graph.h"

namespace elfc::optimize {

class StaticLocals {
public:
    // Frames share memory and variables do not, so locals other than main's may take only `spareBytes` in all.
    StaticLocals(ir::Module& module, const ir::CallGraph& graph, int spareBytes);

    ir::Function* ownerOf(const ir::Symbol* local) const { return owners_.at(local); }
    bool hasOneInstance(const ir::Local& local) const;
    // A new variable to take the local's place, or null. The caller replaces its uses.
    ir::Global* makeVariable(const ir::Local& local);

private:
    ir::Module& module_;
    const ir::CallGraph& graph_;
    int bytesLeft_;
    std::unordered_map<const ir::Symbol*, ir::Function*> owners_;
    std::unordered_set<const ir::Function*> mayRunAtAnyTime_;
    std::unordered_set<const ir::Function*> withAssembly_;
};

}  // namespace elfc::optimize
