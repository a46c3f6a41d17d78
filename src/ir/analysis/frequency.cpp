// Gives each branch a probability, from a profile or by heuristics, then lets one call's worth of flow run through the
// graph.
#include "ir/analysis/frequency.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "ir/edit.h"
#include "ir/fold.h"

namespace elfc::ir {
namespace {

constexpr double usualTrips = 10;
constexpr double mostTrips = 70000;
constexpr double greatestCount = 1e15;
constexpr double fatalWeight = 0.001;
constexpr double chanceOfMismatch = 0.3;  // in each round: most strings that are compared differ early
// In instructions. Skipping little code is no sign of an error: fast paths do it too.
constexpr double littleCode = 100;
constexpr double codeInCall = 8;
constexpr double worthOfLoop = 2;  // as a factor on its code

// A value as `base` plus `offset`. The base of a constant is undefined.
struct Displaced {
    Value base;
    int64_t offset = 0;
};

Displaced displacementOf(Value value) {
    if (value.isConstant()) return {Value(), value.signedBits()};
    if (value.isAddress()) return {Value::address(value.symbol()), value.offset()};
    const Instruction* sum = value.instruction();
    if (sum && (sum->op == Op::Add || sum->op == Op::Sub) && sum->operand(1).isConstant()) {
        const int64_t amount = static_cast<int32_t>(sum->operand(1).signedBits());
        return {sum->operand(0), sum->op == Op::Add ? amount : -amount};
    }
    return {value, 0};
}

// How often `counter <condition> limit` is tested until it first fails, if the counter runs between constants.
std::optional<double> testsUntilFalse(const Loop& loop, Value counter, Condition condition, Value limit) {
    if (const Instruction* wide = extensionOf(counter)) counter = wide->operand(0);
    const Displaced tested = displacementOf(counter);
    const Instruction* phi = tested.base.instruction();
    if (!phi || phi->op != Op::Phi || phi->block() != loop.header) return std::nullopt;
    const Displaced step = displacementOf(phi->incoming(loop.latches.front()));
    const auto entry = std::ranges::find_if(phi->blocks(), [&](const Block* from) { return !loop.contains(from); });
    if (step.base != tested.base || step.offset == 0 || entry == phi->blocks().end()) return std::nullopt;
    const Value initial = phi->incoming(*entry);
    const Displaced end = displacementOf(limit);
    const Displaced start = end.base == initial ? Displaced{initial, 0} : displacementOf(initial);
    if (start.base != end.base || condition == Condition::Eq) return std::nullopt;

    const uint64_t first = static_cast<uint64_t>(start.offset) + static_cast<uint64_t>(tested.offset);
    if (start.base.isUndefined() && counter.width() == limit.width() &&
        !holds(condition, counter.width(), first, static_cast<uint64_t>(end.offset)))
        return 1;
    const uint64_t rise = static_cast<uint64_t>(end.offset) - first;
    const double distance = static_cast<double>((step.offset > 0 ? rise : 0 - rise) & maskOf(counter.width()));
    const bool includesLimit = holds(condition, Width::Byte, 0, 0);
    return std::ceil((distance + includesLimit) / std::abs(static_cast<double>(step.offset))) + 1;
}

std::optional<double> testsUntilExit(const Loop& loop, const Instruction& branch) {
    if (branch.op != Op::Branch) return std::nullopt;
    Value left = branch.operand(0);
    Value right = Value::constant(left.width(), 0);
    Condition stays = Condition::Ne;
    if (const Instruction* test = left.instruction(); test && test->op == Op::Compare) {
        left = test->operand(0);
        right = test->operand(1);
        stays = test->condition;
    }
    if (!loop.contains(branch.blocks()[0])) stays = negated(stays);
    const std::optional<double> tests = testsUntilFalse(loop, left, stays, right);
    return tests ? tests : testsUntilFalse(loop, right, swapped(stays), left);
}

// Numbers are seldom equal, and seldom negative.
double chanceOfTrue(Value condition) {
    if (condition.isConstant()) return condition.bits() ? 1 - fatalWeight : fatalWeight;
    const Instruction* test = condition.instruction();
    if (!test || (test->op != Op::Compare && test->op != Op::FCompare)) return 0.5;
    const Instruction* left = test->operand(0).instruction();
    if (left && left->op == Op::And) return 0.5;
    const bool isWithZero = test->operand(1).isConstant(0);
    switch (test->condition) {
    case Condition::Eq: return isWithZero ? 0.4 : 0.3;
    case Condition::Ne: return isWithZero ? 0.6 : 0.7;
    case Condition::SLt:
    case Condition::SLe: return isWithZero ? 0.35 : 0.5;
    case Condition::SGt:
    case Condition::SGe: return isWithZero ? 0.65 : 0.5;
    default: return 0.5;
    }
}

// Whether it goes to `target` when two values from memory differ, as in comparing strings.
bool leavesOnMismatch(const Instruction& branch, const Block* target) {
    const Instruction* test = branch.op == Op::Branch ? branch.operand(0).instruction() : nullptr;
    if (!test || (test->op != Op::Compare && test->op != Op::Sub)) return false;
    const Condition leaving = branch.blocks()[0] == target ? Condition::Ne : Condition::Eq;
    if ((test->op == Op::Sub ? Condition::Ne : test->condition) != leaving) return false;
    return std::ranges::all_of(test->operands(), [](Value operand) {
        const Instruction* wide = extensionOf(operand);
        return definedBy(Op::Load, wide ? wide->operand(0) : operand) != nullptr;
    });
}

// Empty unless a profile has counted the block's branch.
std::vector<double> measuredWeights(const Block* block) {
    const std::vector<EdgeNotes>& edges = block->terminator()->edges;
    if (std::ranges::none_of(edges, [](const EdgeNotes& edge) { return edge.count > 0; })) return {};
    std::vector<double> weights;
    for (const EdgeNotes& edge : edges) weights.push_back(edge.count);
    return weights;
}

// `leaving` is the chance that a round is the last.
double tripsOf(const Loop& loop, double leaving) {
    constexpr double leastChance = 1e-12;
    const double most = loop.header->notes.mostTrips;
    if (most > 0) return 1 / std::max(leaving, 1 / most);
    const bool isMeasured = loop.header->function()->measuredCalls.has_value();
    return leaving < (isMeasured ? leastChance : 0.5 / mostTrips) ? usualTrips * usualTrips : 1 / leaving;
}

class BranchGuesser {
public:
    // Paths that end the program count as fatal, except at `usualEnd`, which may be null. Without it, none do.
    BranchGuesser(const Function& function, const Dominators& dominators, const Loops& loops,
                  std::optional<const Block*> usualEnd)
        : dominators_(dominators),
          loops_(loops),
          isFatal_(function.blockIdLimit()),
          outcomes_(function.blockIdLimit()),
          codeAhead_(function.blockIdLimit()),
          codeAfter_(loops.innermostFirst().size()),
          exitCounts_(loops.innermostFirst().size()) {
        const std::vector<Block*>& order = dominators.reversePostorder();
        for (auto block = order.rbegin(); usualEnd && block != order.rend(); ++block)
            isFatal_[(*block)->id()] = *block != *usualEnd && endsBadly(*block);
        for (const Block* block : order)
            for (const Block* successor : distinctSuccessors(block))
                if (leavesLoop(block, successor) && !isFatal_[successor->id()])
                    ++exitCounts_[loops.loopOf(block)->index];
        countOutcomes();
        measureCodeAhead();
    }

    // Relative weights, one for each edge.
    std::vector<double> weigh(const Block* block) const {
        if (std::vector<double> measured = measuredWeights(block); !measured.empty()) return measured;
        const Instruction& terminator = *block->terminator();
        const std::span<Block* const> targets = terminator.blocks();
        std::vector<double> weights(targets.size(), 1);
        if (terminator.op == Op::Branch) {
            weights[0] = chanceOfTrue(terminator.operand(0));
            weights[1] = 1 - weights[0];
            for (size_t i = 0; i < targets.size(); ++i)
                if (targets[i]->predecessors().size() == 1) weights[i] *= std::max(outcomes_[targets[i]->id()], 1);
        }
        double staying = 0;
        for (size_t i = 0; i < targets.size(); ++i) {
            if (isFatal_[targets[i]->id()]) weights[i] *= fatalWeight;
            if (entersLoop(block, targets[i])) weights[i] *= 3;
            weights[i] *= pullOf(codeAlong(block, targets[i]));
            if (!leavesLoop(block, targets[i])) staying += weights[i];
        }
        for (size_t i = 0; i < targets.size() && staying > 0; ++i) {
            if (!leavesLoop(block, targets[i])) continue;
            const double chance = chanceOfLeaving(terminator, targets[i]);
            weights[i] = staying * chance / (1 - chance);
        }
        return weights;
    }

private:
    // A block's outcomes are the ways out of all that it dominates. If they are equally likely, code stays warm after
    // a chain of tests for errors, and the last arm of a long `else if` is as likely as the first.
    void countOutcomes() {
        const std::vector<Block*>& order = dominators_.reversePostorder();
        for (auto at = order.rbegin(); at != order.rend(); ++at) {
            const Block* block = *at;
            outcomes_[block->id()] += block->terminator()->op == Op::Return;
            for (const Block* next : distinctSuccessors(block)) {
                if (isFatal_[next->id()]) continue;
                ++outcomes_[block->id()];
                --outcomes_[(dominators_.dominates(next, block) ? next : dominators_.parent(next))->id()];
            }
            if (block != order.front()) outcomes_[dominators_.parent(block)->id()] += outcomes_[block->id()];
        }
    }

    // Code is written to be run, so a way that skips a great deal of it is rare. This measures the longest way from
    // each block to the end of the function or of its loop's round.
    void measureCodeAhead() {
        const std::vector<Block*>& order = dominators_.reversePostorder();
        for (auto at = order.rbegin(); at != order.rend(); ++at) {
            const Block* block = *at;
            double& ahead = codeAhead_[block->id()];
            for (const Block* next : block->successors()) {
                if (isFatal_[next->id()] || dominators_.order(next) <= dominators_.order(block)) continue;
                double* longest = &ahead;
                for (const Loop* left = loops_.loopOf(block); left && !left->contains(next); left = left->parent)
                    longest = &codeAfter_[left->index];
                *longest = std::max(*longest, codeAhead_[next->id()]);
            }
            for (const Instruction* instruction : *block) ahead += instruction->op == Op::Call ? codeInCall : 1;
            if (const Loop* loop = loops_.loopOf(block); loop && loop->header == block)
                ahead = ahead * worthOfLoop + codeAfter_[loop->index];
        }
    }

    double codeAlong(const Block* from, const Block* to) const {
        return dominators_.order(to) > dominators_.order(from) ? codeAhead_[to->id()] : 0;
    }

    static double pullOf(double codeAhead) { return std::max(littleCode, codeAhead); }

    bool endsBadly(const Block* block) const {
        for (const Instruction* instruction : *block)
            if (instruction->callee() && instruction->callee()->neverReturns) return true;
        return block->terminator()->op != Op::Return &&
               std::ranges::all_of(block->successors(), [&](const Block* next) { return isFatal_[next->id()]; });
    }

    bool leavesLoop(const Block* from, const Block* to) const {
        return loops_.loopOf(from) && !loops_.loopOf(from)->contains(to);
    }

    bool entersLoop(const Block* from, const Block* to) const {
        if (to->successors().size() == 1 && to->predecessors().size() == 1) to = to->successors()[0];
        return loops_.loopOf(to) && !loops_.loopOf(to)->contains(from);
    }

    double chanceOfLeaving(const Instruction& terminator, const Block* target) const {
        const Loop& loop = *loops_.loopOf(terminator.block());
        if (dominators_.dominates(terminator.block(), loop.latches.front()))
            if (const std::optional<double> tests = testsUntilExit(loop, terminator))
                return 1 / std::clamp(*tests, 1.01, mostTrips);
        if (leavesOnMismatch(terminator, target) && !isFatal_[target->id()]) return chanceOfMismatch;
        const int exits = exitCounts_[loop.index];
        if (isFatal_[target->id()] && exits > 0) return fatalWeight;
        // An interpreter's loop ends at one of many cases.
        const auto cases = static_cast<double>(terminator.op == Op::Switch ? terminator.blocks().size() : 1);
        // An outermost loop with one way out tends to go through all of the data.
        const double trips = !loop.parent && exits <= 1 ? 4 * usualTrips : usualTrips;
        const double taken = codeAlong(terminator.block(), target);
        double missed = taken;
        for (const Loop* left = &loop; left && !left->contains(target); left = left->parent)
            missed = std::max(missed, codeAfter_[left->index]);
        return pullOf(taken) / pullOf(missed) / (trips * std::max(exits, 1) * cases);
    }

    const Dominators& dominators_;
    const Loops& loops_;
    std::vector<bool> isFatal_;      // by block id: it soon ends the program
    std::vector<int> outcomes_;      // by block id
    std::vector<double> codeAhead_;  // by block id, in instructions
    std::vector<double> codeAfter_;  // by loop index, likewise
    std::vector<int> exitCounts_;    // by loop index: the exits that are not fatal
};

// The first block runs once, and the others as often as the flow along forward edges says. `trips` is by header,
// and `counts` are those of `frequencies`.
void flow(const std::vector<Block*>& blocks, const Dominators& dominators, const std::vector<double>& trips,
          const Frequencies& frequencies, std::vector<double>& counts) {
    struct WayBack {
        const Block* from;
        const Block* to;
        double count = 0;
        double lastRise = 0;
    };
    std::map<int, std::vector<WayBack>> waysBack;  // by target's id: those that close a cycle with several entries
    for (const Block* block : std::span(blocks).subspan(1))
        for (const Block* from : block->predecessors())
            if (dominators.order(from) > dominators.order(block) && !dominators.dominates(block, from))
                waysBack[block->id()].push_back({from, block});
    const auto goForward = [&] {
        for (const Block* block : blocks) {
            double arriving = 0;
            for (const Block* from : block->predecessors())
                if (dominators.order(from) < dominators.order(block)) arriving += frequencies.of(from, block);
            if (const auto ways = waysBack.find(block->id()); ways != waysBack.end())
                for (const WayBack& way : ways->second) arriving += way.count;
            counts[block->id()] = block == blocks.front() ? 1 : std::min(arriving * trips[block->id()], greatestCount);
        }
    };
    goForward();
    if (waysBack.empty()) return;

    // Such a cycle is no `Loop`. After a few rounds its flow falls by a steady factor, which gives the sum of the rest.
    constexpr int rounds = 6;
    double rise = 0;
    for (int round = 1; round <= rounds; ++round) {
        const double earlierRise = std::exchange(rise, 0);
        for (auto& [target, ways] : waysBack) {
            for (WayBack& way : ways) {
                rise += way.lastRise = frequencies.of(way.from, way.to) - way.count;
                way.count += way.lastRise;
            }
        }
        if (round == rounds && earlierRise > 0) {
            const double factor = std::clamp(rise / earlierRise, 0.0, 1 - 1 / mostTrips);
            for (auto& [target, ways] : waysBack)
                for (WayBack& way : ways) way.count += way.lastRise * factor / (1 - factor);
        }
        goForward();
    }
}

}  // namespace

Frequencies::Frequencies(const Function& function) {
    const Dominators dominators(function);
    estimate(function, dominators, Loops(function, dominators));
}

Frequencies::Frequencies(const Function& function, const Dominators& dominators, const Loops& loops) {
    estimate(function, dominators, loops);
}

double Frequencies::of(const Block* block) const {
    return static_cast<size_t>(block->id()) < counts_.size() ? counts_[block->id()] : 0;
}

double Frequencies::probability(const Block* from, const Block* to) const {
    if (static_cast<size_t>(from->id()) >= choices_.size()) return 0;
    const std::vector<Choice>& choices = choices_[from->id()];
    const auto found = std::ranges::lower_bound(choices, to->id(), {}, &Choice::target);
    return found != choices.end() && found->target == to->id() ? found->probability : 0;
}

void Frequencies::estimate(const Function& function, const Dominators& dominators, const Loops& loops) {
    const std::vector<Block*>& order = dominators.reversePostorder();
    std::vector<double> trips(function.blockIdLimit(), 1);  // by header

    const auto choose = [&](const Block* block, const std::vector<double>& weights) {
        std::vector<Choice> all;
        double total = 0;
        for (size_t i = 0; i < weights.size(); ++i) {
            all.push_back({block->successors()[i]->id(), weights[i]});
            total += weights[i];
        }
        std::ranges::stable_sort(all, {}, &Choice::target);
        std::vector<Choice>& merged = choices_[block->id()];
        for (const Choice& choice : all) {
            if (merged.empty() || merged.back().target != choice.target) merged.push_back({choice.target, 0});
            merged.back().probability += choice.probability / total;
        }
    };
    const auto solve = [&](std::optional<const Block*> usualEnd) {
        const BranchGuesser guesser(function, dominators, loops, usualEnd);
        counts_.assign(function.blockIdLimit(), 0);
        choices_.assign(function.blockIdLimit(), {});
        for (const Block* block : order) choose(block, guesser.weigh(block));
        for (const Loop* loop : loops.innermostFirst()) {
            flow(loop->blocks, dominators, trips, *this, counts_);
            double leaving = 1;
            for (const Block* latch : loop->latches) leaving -= of(latch, loop->header);
            trips[loop->header->id()] = tripsOf(*loop, leaving);
        }
        flow(order, dominators, trips, *this, counts_);
    };

    if (std::ranges::any_of(order, [](const Block* block) { return block->terminator()->op == Op::Return; }))
        return solve(nullptr);
    // Every way through this function ends the program, so the likeliest way is no failure.
    solve(std::nullopt);
    std::vector<const Block*> ends;
    for (const Block* block : order)
        if (block->successors().empty()) ends.push_back(block);
    if (ends.size() > 1) solve(*std::ranges::max_element(ends, {}, [&](const Block* block) { return of(block); }));
}

}  // namespace elfc::ir
