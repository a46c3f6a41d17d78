// A beam search through each block. The emitter offers several alternatives for an operation, which leave the registers
// in different states; the cheapest few states are carried on to the next operation, and the best at the end is traced
// back. A block starts with what all its predecessors know, so the blocks of a loop are planned again until that stays
// the same. Only then are the chosen alternatives replayed, to write the instructions.
#include "codegen/emit/emit_blocks.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "codegen/machine/weights.h"

namespace elfc::codegen {

namespace {

constexpr UnitMask everyUnit = ~UnitMask{0};
constexpr size_t widestBeam = 5;
constexpr int slackInstructions = 2;  // how much dearer than the best an alternative may be, and still be followed

class BlockPlanner {
public:
    BlockPlanner(const MachineFunction& function, const std::vector<LiveUnits>& live, const Traits& traits,
                 Emitter& emitter, Goal goal)
        : function_(function),
          live_(live),
          traits_(traits),
          emitter_(emitter),
          beamWidth_(goal == Goal::QuickBuild ? 1 : widestBeam),
          order_(function.reversePostorder()),
          predecessors_(function.predecessors()),
          plans_(function.blocks.size()) {
        planAll();
        if (preferDataPointers()) planAll();
    }

    void emit(BlockId id, Emitter::Output& output) {
        const Block& block = function_.blocks[id];
        const Plan& plan = plans_[id];
        if (!plan.start) return;
        MachineState state = *plan.start;
        std::optional<uint32_t> position;
        for (size_t i = 0; i < block.ops.size(); ++i) {
            const Op& op = block.ops[i];
            if (op.position && op.position->index != position) {
                position = op.position->index;
                output.items.emplace_back(*op.position);
            }
            if (plan.steps[i].startsAfresh) startAfresh(state, &output);
            emitter_.replay({&op, live_[id].after[i]}, state, plan.steps[i].choices, output);
        }
        leave(id, state, &output);
    }

private:
    struct Step {
        Choices choices;
        bool startsAfresh = false;
        int previous = 0;  // in the beam before
    };
    struct Candidate {
        MachineState state;
        Score score = 0;
        Score scoreOnceSettled = 0;
        Step step;
    };
    struct Plan {
        std::optional<MachineState> start;
        MachineState end;
        std::vector<Step> steps;
        std::optional<Pair> dataPointer;  // to set at the end, for a loop that follows
        bool isCurrent = false;
    };

    bool isJoin(BlockId id) const { return predecessors_[id].size() != 1; }

    // What is assumed where paths meet only ever shrinks, so this ends.
    void planAll() {
        std::vector<std::optional<MachineState>> assumed(plans_.size());
        std::vector<bool> isReached(plans_.size());
        for (bool changed = true; changed;) {
            changed = false;
            for (const BlockId id : order_) {
                std::optional<MachineState>& start = assumed[id];
                for (const BlockId predecessor : predecessors_[id]) {
                    if (!isReached[predecessor]) continue;
                    MachineState arriving = plans_[predecessor].end;
                    for (Pair pair = 1; pair < pairLimit && isJoin(id); ++pair) arriving.abandonValue(pair);
                    if (start && isJoin(id))
                        start->intersect(arriving);
                    else
                        start = arriving;
                }
                if (!start) start = id == 0 ? emitter_.stateOnEntry() : MachineState();
                changed |= !isReached[id];
                isReached[id] = true;
                if (plans_[id].isCurrent && plans_[id].start == start) continue;
                plan(id, *start);
                changed = true;
            }
        }
    }

    // A loop that goes round with X on one pair need not set it each time, if it is entered that way too.
    bool preferDataPointers() {
        bool found = false;
        for (const BlockId id : order_) {
            const Block& header = function_.blocks[id];
            if (header.weight < 1 || plans_[id].start->dataPointer != MachineState::noPair) continue;
            std::vector<BlockId> entries;
            std::vector<Pair> around;
            for (const BlockId from : predecessors_[id]) {
                if (function_.encloses(header.loop, function_.blocks[from].loop))
                    around.push_back(plans_[from].end.dataPointer);
                else
                    entries.push_back(from);
            }
            if (around.empty() || around[0] == MachineState::noPair ||
                std::ranges::count(around, around[0]) != std::ssize(around))
                continue;
            for (const BlockId from : entries) {
                if (function_.blocks[from].endsInTable()) continue;
                plans_[from].dataPointer = around[0];
                plans_[from].isCurrent = false;
                found = true;
            }
        }
        return found;
    }

    void plan(BlockId id, const MachineState& start) {
        const Block& block = function_.blocks[id];
        const Rates rates = ratesAt(block.weight, traits_.instructionCycles);
        std::vector<Candidate> beam{{start, 0, 0, {}}};
        std::vector<std::vector<Step>> history;
        for (size_t i = 0; i < block.ops.size(); ++i) {
            const Emitter::Task task{&block.ops[i], live_[id].after[i]};
            std::vector<Candidate> next = extend(beam, task, rates);
            if (next.empty()) {
                // The allocator has seen a way from a state where nothing is known.
                beam.resize(1);
                startAfresh(beam[0].state, nullptr);
                next = extend(beam, task, rates);
                if (next.empty()) throw std::logic_error("there is no way to emit an operation");
                for (Candidate& candidate : next) candidate.step.startsAfresh = true;
            }
            beam = std::move(next);
            history.emplace_back();
            for (const Candidate& candidate : beam) history.back().push_back(candidate.step);
        }

        Plan& plan = plans_[id];
        plan.start = start;
        plan.isCurrent = true;
        plan.steps.resize(history.size());
        int chosen = 0;
        for (size_t i = history.size(); i-- > 0; chosen = plan.steps[i].previous) plan.steps[i] = history[i][chosen];
        plan.end = beam[0].state;
        leave(id, plan.end, nullptr);
    }

    std::vector<Candidate> extend(const std::vector<Candidate>& beam, const Emitter::Task& task, Rates rates) {
        const Score slack = beamWidth_ == 1 ? 0 : rates(Price{traits_.instructionCycles, 1} * slackInstructions);
        std::vector<Candidate> next;
        for (int from = 0; from < std::ssize(beam); ++from) {
            for (const Emitter::Alternative& way : emitter_.explore(task, beam[from].state, rates, slack)) {
                const Score score = beam[from].score + rates(way.price);
                const Candidate candidate{
                    way.state, score, score + rates(way.priceToSettle), {way.choices, false, from}};
                const auto twin = std::ranges::find(next, way.state, &Candidate::state);
                if (twin == next.end())
                    next.push_back(candidate);
                else if (score < twin->score)
                    *twin = candidate;
            }
        }
        std::ranges::stable_sort(next, {}, &Candidate::scoreOnceSettled);
        while (next.size() > beamWidth_ ||
               (!next.empty() && next.back().scoreOnceSettled > next[0].scoreOnceSettled + 2 * slack))
            next.pop_back();
        return next;
    }

    void startAfresh(MachineState& state, Emitter::Output* output) {
        emitter_.settle(state, everyUnit, everyUnit, output);
        state = {};
    }

    // A block with one way in takes over whatever state it is left; others need every value in its place.
    void leave(BlockId id, MachineState& state, Emitter::Output* output) {
        UnitMask atJoins = 0;
        UnitMask anywhere = 0;
        bool meetsOthers = false;
        for (const Edge& edge : function_.blocks[id].successors) {
            anywhere |= live_[edge.to].atStart;
            if (isJoin(edge.to)) atJoins |= live_[edge.to].atStart;
            meetsOthers |= isJoin(edge.to);
        }
        if (meetsOthers) emitter_.settle(state, atJoins, anywhere, output);
        emitter_.takeOwedSteps(state, anywhere, output);
        if (plans_[id].dataPointer) emitter_.preferDataPointer(state, *plans_[id].dataPointer, output);
        state.freeStep = {};
    }

    const MachineFunction& function_;
    const std::vector<LiveUnits>& live_;
    const Traits& traits_;
    Emitter& emitter_;
    size_t beamWidth_;
    std::vector<BlockId> order_;
    std::vector<std::vector<BlockId>> predecessors_;
    std::vector<Plan> plans_;
};

}  // namespace

std::vector<Emitter::Output> emitBlocks(const MachineFunction& function, const std::vector<LiveUnits>& live,
                                        const std::vector<SymbolId>& labels, SymbolId exit, const Traits& traits,
                                        Emitter& emitter, Goal goal) {
    BlockPlanner planner(function, live, traits, emitter, goal);
    std::vector<Emitter::Output> outputs(function.blocks.size());
    for (BlockId id = 0; id < std::ssize(outputs); ++id) {
        for (const Edge& edge : function.blocks[id].successors) outputs[id].successors.push_back(labels[edge.to]);
        outputs[id].exit = exit;
        outputs[id].weight = function.blocks[id].weight;
        planner.emit(id, outputs[id]);
    }
    return outputs;
}

}  // namespace elfc::codegen
