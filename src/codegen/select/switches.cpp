// Selection of switches. They go a byte at a time, from the top, each as its `SwitchPlan` says.
#include <algorithm>
#include <utility>

#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

double ratio(double part, double whole) { return whole > 0 ? std::min(part / whole, 1.0) : 0.5; }

}  // namespace

void Selector::selectSwitch(const ir::Instruction& instruction) {
    const ir::Block* block = instruction.block();
    const std::span<ir::Block* const> targets = instruction.blocks();
    std::unordered_map<const ir::Block*, int> edgeCounts;
    for (const ir::Block* target : targets) ++edgeCounts[target];
    const auto edge = [&](size_t i) {
        return Edge{edgeTo(block, targets[i]),
                    weights_.frequencies.probability(block, targets[i]) / edgeCounts[targets[i]]};
    };
    std::vector<Case> cases;
    for (size_t i = 1; i < targets.size(); ++i) {
        const Edge way = edge(i);
        cases.push_back({instruction.operand(i).bits(), way.to, way.probability});
    }
    std::ranges::sort(cases, {}, &Case::value);
    const Edge otherwise = edge(0);
    switchOn(bytesOf(instruction.operand(0)), cases, otherwise);
}

// The top byte picks a group of cases, and the rest of the value one of those.
void Selector::switchOn(Bytes value, std::span<const Case> cases, Edge otherwise) {
    const Byte top = value.back();
    value.pop_back();
    const size_t shift = 8 * value.size();
    std::vector<CaseRun> groups;
    std::vector<std::vector<Case>> members;
    for (const Case& one : cases) {
        if (const auto byte = static_cast<int>(one.value >> shift); groups.empty() || groups.back().first != byte) {
            groups.push_back({byte, byte, one.target, 0});
            members.emplace_back();
        }
        groups.back().share += one.share;
        members.back().push_back({one.value & ((1ULL << shift) - 1), one.target, one.share});
    }
    if (value.empty()) return switchOnByte(top, groups, otherwise);

    const double total = shareOf(groups) + otherwise.probability;
    // A value without a case seldom lies far from those with one.
    constexpr double shareOfFarValues = 0.1;
    const double inEachGroup = otherwise.probability * (1 - shareOfFarValues) / static_cast<double>(groups.size());
    for (CaseRun& group : groups) {
        group.share += inEachGroup;
        group.target = newBlock(ratio(group.share, total));
    }
    switchOnByte(top, groups, {otherwise.to, otherwise.probability * shareOfFarValues});
    for (size_t i = 0; i < groups.size(); ++i) {
        current_ = groups[i].target;
        switchOn(value, members[i], {otherwise.to, inEachGroup});
    }
}

void Selector::switchOnByte(Byte value, CaseRuns cases, Edge otherwise) {
    if (value.isConstant()) {
        const auto match = std::ranges::find(cases, value.offset, &CaseRun::first);
        return jump(match == cases.end() ? otherwise.to : match->target);
    }
    const std::vector<CaseRun> runs = runsOf(cases, otherwise);
    const bool hasTables = program_.options.isWholeProgram || !traits_.jumpTablesNeedPages;
    followPlan(value, SwitchPlan(runs, otherwise.to, weight(), hasTables ? traits_.longestJumpTable : 0), runs,
               otherwise.to);
}

void Selector::followPlan(Byte value, const SwitchPlan& plan, CaseRuns stretch, BlockId otherwise) {
    const SwitchPlan::Step& step = plan.stepFor(stretch);
    if (step.kind == SwitchPlan::Step::Kind::Row) return testInRow(value, plan.rowFor(stretch), stretch);
    if (step.kind == SwitchPlan::Step::Kind::Table)
        return jumpThroughTable(value, plan.tableFor(stretch), stretch, otherwise);
    const CaseRuns lower = stretch.first(step.lowerRuns);
    const CaseRuns upper = stretch.subspan(step.lowerRuns);
    const double goesLower = ratio(shareOf(lower), shareOf(stretch));
    const Fork fork{lower.size() == 1 ? lower[0].target : newBlock(goesLower),
                    upper.size() == 1 ? upper[0].target : newBlock(1 - goesLower), goesLower};
    endWithBranch(Test::Below, {value}, {Byte::constant(upper[0].first)}, fork);
    for (const auto& [side, block] : {std::pair(lower, fork.ifTrue), std::pair(upper, fork.ifFalse)}) {
        if (side.size() == 1) continue;
        current_ = block;
        followPlan(value, plan, side, otherwise);
    }
}

void Selector::testInRow(Byte value, const SwitchPlan::Row& row, CaseRuns stretch) {
    if (row.tests.empty()) return jump(row.rest);
    double remaining = shareOf(stretch);
    for (const CaseRun& run : row.tests) {
        const double matches = ratio(run.share, remaining);
        const Fork fork{run.target, &run == &row.tests.back() ? row.rest : newBlock(1 - matches), matches};
        if (run.first == run.last) {
            endWithBranch(Test::Equal, {value}, {Byte::constant(run.first)}, fork);
        } else if (run.last == stretch.back().last) {
            endWithBranch(Test::Below, {value}, {Byte::constant(run.first)}, fork.opposite());
        } else {
            const int first = run.first == stretch.front().first ? 0 : run.first;
            endWithBranch(Test::Below, sum(OpKind::Subtract, {value}, {Byte::constant(first)}),
                          {Byte::constant(run.last - first + 1)}, fork);
        }
        remaining -= run.share;
        current_ = fork.ifFalse;
    }
}

void Selector::jumpThroughTable(Byte value, CaseRuns runs, CaseRuns stretch, BlockId otherwise) {
    const int first = runs.front().first;
    const Bytes index = sum(OpKind::Subtract, {value}, {Byte::constant(first)});
    const double total = shareOf(runs);
    if (runs.size() < stretch.size()) {
        const double inside = ratio(total, shareOf(stretch));
        const BlockId dispatch = newBlock(inside);
        endWithBranch(Test::Below, index, {Byte::constant(runs.back().last - first + 1)},
                      {dispatch, otherwise, inside});
        current_ = dispatch;
    }
    std::vector<Edge> successors;
    std::vector<int>& table = function_.tables.emplace_back();
    for (const CaseRun& run : runs) {
        auto edge = std::ranges::find(successors, run.target, &Edge::to);
        if (edge == successors.end()) edge = successors.insert(edge, {run.target, 0});
        edge->probability += ratio(run.share, total);
        table.insert(table.end(), run.last - run.first + 1, static_cast<int>(edge - successors.begin()));
    }
    add(OpKind::JumpTable, {}, index).table = &table;
    function_.blocks[current_].successors = std::move(successors);
}

}  // namespace elfc::codegen
