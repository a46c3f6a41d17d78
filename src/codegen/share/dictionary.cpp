// Each run of instructions is always parsed in the best way that the chosen entries allow. A candidate is worth what it
// would add to those parses, so a long sequence can still displace the short ones in it, which are then dropped if too
// few places want them. Sequences that differ in operands make one family: all of these are passed at first, and then
// the commonest values move into the body, one at a time.
#include "codegen/share/dictionary.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "codegen/machine/weights.h"

namespace elfc::codegen {

namespace {

std::vector<Token> kindsOf(const std::vector<Dictionary::Step>& steps) {
    std::vector<Token> kinds(steps.size());
    std::ranges::transform(steps, kinds.begin(), &Dictionary::Step::kind);
    return kinds;
}

}  // namespace

// An operand that moves into the body.
struct Dictionary::Pin {
    int step = 0;
    Token operand = noToken;
    Score gain = 0;
};

Dictionary::Dictionary(std::vector<Step> steps, Rules rules)
    : steps_(std::move(steps)),
      rules_(std::move(rules)),
      repeats_(kindsOf(steps_), longestSequence),
      runOf_(steps_.size()),
      fitting_(steps_.size()),
      before_(steps_.size()),
      after_(steps_.size()),
      sums_(std::ranges::max(steps_, {}, &Step::operand).operand + 1) {
    for (uint32_t begin = 0, end = 0; end < steps_.size(); ++end) {
        runOf_[end] = static_cast<uint32_t>(runs_.size());
        rates_.push_back(ratesAt(steps_[end].weight, rules_.instructionCycles));
        if (steps_[end].kind != noToken) continue;
        runs_.push_back({begin, end});
        begin = end + 1;
    }
    for (const Repeats::Family& family : repeats_.families())
        if (bestOf(family, 0).gain > 0) hopeful_.push_back(family);
}

Score Dictionary::scoreOf(int bytes) const { return ratesAt(0, rules_.instructionCycles)({0, bytes}); }

Score Dictionary::costOf(const Entry& entry) const {
    return scoreOf(entry.shape.bodyBytes + rules_.tiers[entry.tier].bodyBytes);
}

Score Dictionary::gainAt(uint32_t start, const Entry& entry) const {
    return -rates_[start](entry.shape.change + rules_.tiers[entry.tier].call);
}

// Gives what the run gains more than before.
Score Dictionary::parse(uint32_t run) {
    const uint32_t begin = runs_[run].begin;
    const uint32_t end = runs_[run].end;
    const Score earlier = after_[begin];
    for (uint32_t i = end; i-- > begin;) {
        before_[i + 1] = 0;
        after_[i] = after_[i + 1];
        for (const uint32_t entry : fitting_[i])
            after_[i] = std::max(after_[i], gainAt(i, entries_[entry]) + after_[i + entries_[entry].length]);
    }
    for (uint32_t i = begin; i < end; ++i) {
        before_[i + 1] = std::max(before_[i + 1], before_[i]);
        for (const uint32_t entry : fitting_[i]) {
            Score& reached = before_[i + entries_[entry].length];
            reached = std::max(reached, before_[i] + gainAt(i, entries_[entry]));
        }
    }
    return after_[begin] - earlier;
}

Score Dictionary::reparse(const Entry& entry) {
    Score gain = 0;
    std::optional<uint32_t> run;
    for (const Use& use : entry.uses)
        if (std::exchange(run, runOf_[use.start]) != runOf_[use.start]) gain += parse(*run);
    return gain;
}

Score Dictionary::attach(uint32_t entry) {
    isChosen_[entry] = true;
    for (const Use& use : entries_[entry].uses)
        if (steps_[use.start].mayStart) fitting_[use.start].push_back(entry);
    return reparse(entries_[entry]) - costOf(entries_[entry]);
}

Score Dictionary::detach(uint32_t entry) {
    isChosen_[entry] = false;
    for (const Use& use : entries_[entry].uses) std::erase(fitting_[use.start], entry);
    return reparse(entries_[entry]) + costOf(entries_[entry]);
}

Dictionary::Candidate Dictionary::bestOf(const Repeats::Family& family, size_t tier) {
    std::vector<uint32_t> starts = repeats_.startsOf(family);
    std::erase_if(starts, [&](uint32_t start) { return !steps_[start].mayStart; });
    Candidate best;
    if (starts.size() < 2) return best;
    for (int length = family.longest; length >= family.shortest; --length) {
        const std::optional<Shape> shape = rules_.shapeOf(starts[0], length);
        if (!shape || shape->change.bytes + rules_.tiers[tier].call.bytes >= 0) continue;
        Entry entry{length, 0, tier, *shape, {}};
        Score most = -costOf(entry);
        for (const uint32_t start : starts) {
            if (!entry.uses.empty() && start < entry.uses.back().start + length) continue;
            const Score displaced = after_[runs_[runOf_[start]].begin] - before_[start] - after_[start + length];
            const Score gain = gainAt(start, entry) - displaced;
            if (gain <= 0) continue;
            entry.uses.push_back({start, gain});
            most += gain;
        }
        if (most > best.gain) chooseOperands(std::move(entry), best);
    }
    if (best.gain == 0) return best;
    const uint32_t model = best.entry.uses[0].start;
    best.entry.uses.clear();
    for (const uint32_t start : starts) {
        bool fits = true;
        for (int i = 0; i < best.entry.length && fits; ++i)
            fits = best.entry.passes(i) || steps_[start + i].operand == steps_[model + i].operand;
        if (fits) best.entry.uses.push_back({start, 0});
    }
    return best;
}

void Dictionary::chooseOperands(Entry entry, Candidate& best) {
    const auto setPassing = [&](int step, int sign) {
        const Price price = steps_[entry.uses[0].start + step].toPassOperand * sign;
        entry.passed ^= uint64_t{1} << step;
        entry.shape.change = entry.shape.change + price;
        for (Use& use : entry.uses) use.gain -= rates_[use.start](price);
    };
    const auto operandAt = [&](const Use& use, int step) { return steps_[use.start + step].operand; };
    for (int i = 0; i < entry.length; ++i) {
        const Token first = operandAt(entry.uses[0], i);
        const auto differs = [&](const Use& use) { return operandAt(use, i) != first; };
        if (first != noToken && std::ranges::any_of(entry.uses, differs)) setPassing(i, 1);
    }
    for (;;) {
        Score gain = -costOf(entry);
        for (const Use& use : entry.uses) gain += std::max<Score>(use.gain, 0);
        if (gain > best.gain && !entry.passesTooLate()) best = {entry, gain};
        const std::optional<Pin> pin = bestPin(entry);
        if (!pin) return;
        std::erase_if(entry.uses, [&](const Use& use) { return operandAt(use, pin->step) != pin->operand; });
        if (entry.uses.size() < 2) return;
        setPassing(pin->step, -1);
    }
}

std::optional<Dictionary::Pin> Dictionary::bestPin(const Entry& entry) {
    std::optional<Pin> best;
    for (int i = entry.passesTooLate() ? entry.shape.passingSteps : 0; i < entry.length; ++i) {
        if (!entry.passes(i)) continue;
        for (const Use& use : entry.uses) {
            const Step& step = steps_[use.start + i];
            Score& sum = sums_[step.operand];
            sum += std::max<Score>(use.gain + rates_[use.start](step.toPassOperand), 1);
            if (!best || sum > best->gain) best = {i, step.operand, sum};
        }
        for (const Use& use : entry.uses) sums_[steps_[use.start + i].operand] = 0;
    }
    return best;
}

// A gain mostly falls as others are chosen, so it is worked out again only when it comes to the top.
void Dictionary::extend(size_t tier) {
    size_t room = rules_.tiers[tier].room;
    for (size_t i = 0; i < entries_.size() && room > 0; ++i) room -= isChosen_[i] && entries_[i].tier == tier;
    std::priority_queue<std::pair<Score, size_t>> queue;
    for (size_t i = 0; i < hopeful_.size() && room > 0; ++i)
        if (const Score gain = bestOf(hopeful_[i], tier).gain) queue.emplace(gain, i);
    while (!queue.empty() && room > 0) {
        const auto [earlierGain, family] = queue.top();
        queue.pop();
        Candidate candidate = bestOf(hopeful_[family], tier);
        if (candidate.gain == 0) continue;
        if (candidate.gain >= earlierGain) {
            const auto entry = static_cast<uint32_t>(entries_.size());
            entries_.push_back(std::move(candidate.entry));
            isChosen_.push_back(false);
            if (attach(entry) <= 0) {
                detach(entry);
                continue;
            }
            --room;
        }
        queue.emplace(candidate.gain, family);
    }
}

void Dictionary::prune() {
    for (uint32_t entry = 0; entry < entries_.size(); ++entry)
        if (isChosen_[entry] && detach(entry) < 0) attach(entry);
}

void Dictionary::rank() {
    if (rules_.tiers.size() == 1) return;
    const std::vector<std::vector<Use>> uses = usesByEntry();
    std::vector<uint32_t> order(entries_.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](uint32_t entry) { return !isChosen_[entry]; });
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t entry) { return uses[entry].size(); });
    size_t tier = 0;
    size_t count = 0;
    for (const uint32_t entry : order) {
        if (count++ == rules_.tiers[tier].room) ++tier, count = 1;
        entries_[entry].tier = tier;
    }
    for (uint32_t run = 0; run < runs_.size(); ++run) parse(run);
}

void Dictionary::improve() {
    for (size_t tier = 0; tier < rules_.tiers.size(); ++tier) {
        extend(tier);
        prune();
    }
    rank();
    prune();
}

void Dictionary::forbid(const std::function<bool(uint32_t start)>& isForbidden) {
    for (uint32_t i = 0; i < steps_.size(); ++i) {
        if (steps_[i].kind == noToken || !isForbidden(i)) continue;
        steps_[i].mayStart = false;
        fitting_[i].clear();
    }
    for (uint32_t run = 0; run < runs_.size(); ++run) parse(run);
    prune();
}

std::vector<std::vector<Dictionary::Use>> Dictionary::usesByEntry() const {
    std::vector<std::vector<Use>> uses(entries_.size());
    for (uint32_t i = 0; i + 1 < steps_.size();) {
        if (steps_[i].kind == noToken || after_[i] == after_[i + 1]) {
            ++i;
            continue;
        }
        const uint32_t best = *std::ranges::find_if(fitting_[i], [&](uint32_t entry) {
            return after_[i] == gainAt(i, entries_[entry]) + after_[i + entries_[entry].length];
        });
        uses[best].push_back({i, gainAt(i, entries_[best])});
        i += entries_[best].length;
    }
    return uses;
}

std::vector<Dictionary::Entry> Dictionary::entries() const {
    std::vector<std::vector<Use>> uses = usesByEntry();
    std::vector<Entry> used;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (!uses[i].empty()) used.push_back({entry.length, entry.passed, entry.tier, entry.shape, std::move(uses[i])});
    }
    std::ranges::stable_sort(used, std::greater(), [](const Entry& entry) { return entry.uses.size(); });
    return used;
}

Score Dictionary::gain() const {
    Score gain = 0;
    for (const Run& run : runs_) gain += after_[run.begin];
    for (size_t i = 0; i < entries_.size(); ++i)
        if (isChosen_[i]) gain -= costOf(entries_[i]);
    return gain;
}

}  // namespace elfc::codegen
