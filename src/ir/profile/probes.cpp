// A function's edges are numbered in reverse postorder, which depends on nothing but its control flow. So its counts
// still fit after it is moved or reformatted, or its expressions change.
#include "ir/profile/probes.h"

#include <algorithm>

#include "ir/analysis/loops.h"
#include "ir/edit.h"

namespace elfc::ir {
namespace {

// What was never seen in a run may still happen. It counts as this much of one passage, which
// leaves even its loops cold.
constexpr double unseenCount = 0.0001;

uint32_t shapeOf(const Function& function, const std::vector<Block*>& order) {
    constexpr uint32_t prime = 16777619;
    std::vector<uint32_t> numbers(function.blockIdLimit());
    for (size_t i = 0; i < order.size(); ++i) numbers[order[i]->id()] = static_cast<uint32_t>(i + 1);
    uint32_t hash = 1;
    for (const Block* block : order) {
        hash *= prime;
        for (const Block* next : block->successors()) hash = (hash ^ numbers[next->id()]) * prime;
    }
    return hash;
}

// A loop that only `exit`, `longjmp` or the limit of cycles has ended shows its rounds in no branch's chances.
void noteLoopsNeverLeft(const Function& function) {
    const Dominators dominators(function);
    const Loops loops(function, dominators);
    const auto passages = [](const Block* from, const auto& counts) {
        double sum = 0;
        for (size_t i = 0; i < from->successors().size(); ++i)
            if (counts(from->successors()[i])) sum += from->terminator()->edges[i].count;
        return sum;
    };
    for (const Loop* loop : loops.innermostFirst()) {
        double entries = 0, rounds = 0, exits = 0;
        for (const Block* from : loop->header->predecessors())
            if (dominators.isReachable(from))
                (loop->contains(from) ? rounds : entries) +=
                    passages(from, [&](Block* to) { return to == loop->header; });
        for (const Block* from : loop->blocks) exits += passages(from, [&](Block* to) { return !loop->contains(to); });
        if (entries == 0 || exits > 0) continue;
        for (Block* block : loop->blocks)
            if (loops.loopOf(block) == loop) block->notes.mostTrips = static_cast<float>(1 + rounds / entries);
    }
}

void writeCounts(Function& function, const std::vector<Block*>& order, std::span<const uint64_t> counts) {
    size_t next = 0;
    const auto take = [&] { return next < counts.size() ? static_cast<float>(counts[next++]) : 0; };
    function.measuredCalls = MeasuredCalls{take() + unseenCount};
    for (const Block* block : order)
        for (EdgeNotes& edge : block->terminator()->edges) edge.count = take();
    noteLoopsNeverLeft(function);
    for (const Block* block : order) {
        std::vector<EdgeNotes>& edges = block->terminator()->edges;
        if (std::ranges::any_of(edges, [](const EdgeNotes& edge) { return edge.count > 0; }))
            for (EdgeNotes& edge : edges) edge.count += unseenCount;
    }
}

}  // namespace

Prober::Prober(bool placesProbes, std::span<const Counts> earlier)
    : placesProbes_(placesProbes), hasEarlier_(!earlier.empty()) {
    for (const Counts& run : earlier) {
        std::map<Key, size_t> timesListed;
        for (const FunctionCounts& function : run) {
            const Key key(function.name, function.shape);
            std::vector<std::vector<uint64_t>>& alike = earlier_[key];
            const size_t index = timesListed[key]++;
            if (index == alike.size()) alike.emplace_back();
            std::vector<uint64_t>& sums = alike[index];
            sums.resize(std::max(sums.size(), function.counts.size()));
            for (size_t i = 0; i < function.counts.size(); ++i) sums[i] += function.counts[i];
        }
    }
}

void Prober::meet(Module& module) {
    for (Function* function : module.functions()) {
        if (std::exchange(function->hasMetProber, true)) continue;
        const std::vector<Block*> order = reversePostorder(*function);
        for (const Block* block : order) block->terminator()->edges.resize(block->successors().size());
        const Key key(function->name.substr(0, function->name.find('.')), shapeOf(*function, order));
        if (hasEarlier_) useEarlierCounts(*function, key, order);
        if (placesProbes_) placeProbes(key, order);
    }
}

void Prober::useEarlierCounts(Function& function, const Key& key, const std::vector<Block*>& order) {
    if (const auto alike = earlier_.find(key); alike != earlier_.end())
        return writeCounts(function, order, alike->second[std::min(timesMet_[key]++, alike->second.size() - 1)]);
    if (function.libraryName.empty()) unmatched_.push_back(key.first);
    // A function that has been edited is probably still called about as often.
    const auto edited = earlier_.lower_bound({key.first, 0});
    if (edited != earlier_.end() && edited->first.first == key.first && !edited->second[0].empty())
        function.measuredCalls = MeasuredCalls{static_cast<double>(edited->second[0][0]) + unseenCount};
}

void Prober::placeProbes(const Key& key, const std::vector<Block*>& order) {
    const Probe first = probeLimit_++;
    order.front()->notes.probes = {first};
    for (const Block* block : order)
        for (EdgeNotes& edge : block->terminator()->edges) edge.probes = {probeLimit_++};
    probed_.push_back({key, first, probeLimit_});
}

Counts Prober::countsFrom(std::span<const std::optional<uint64_t>> byProbe) const {
    Counts all;
    for (const Probed& function : probed_) {
        if (!byProbe[function.first]) continue;
        std::vector<uint64_t> counts;
        for (Probe probe = function.first; probe < function.end; ++probe) counts.push_back(byProbe[probe].value_or(0));
        while (!counts.empty() && counts.back() == 0) counts.pop_back();
        all.push_back({function.key.first, function.key.second, std::move(counts)});
    }
    return all;
}

}  // namespace elfc::ir
