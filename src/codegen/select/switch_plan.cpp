// Works up from the shortest stretches, so that a split finds the prices of both its sides.
#include "codegen/select/switch_plan.h"

#include <algorithm>
#include <array>
#include <functional>

#include "codegen/select/prices.h"

namespace elfc::codegen {

namespace {

constexpr int lastByte = 0xff;
constexpr size_t longestRow = 32;  // in runs

// Most sparse switches read text, and most of that is small letters.
double likelihoodOf(int value) {
    constexpr double ofLetter = 20;
    return value >= 'a' && value <= 'z' ? ofLetter : 1;
}

// A run with two ends to test takes a subtraction as well.
double effortToTest(const CaseRun& run, CaseRuns stretch) {
    const bool isOpen = run.first == stretch.front().first || run.last == stretch.back().last;
    return run.first == run.last || isOpen ? 1 : rangeTestEffort;
}

}  // namespace

std::vector<CaseRun> runsOf(CaseRuns cases, Edge otherwise) {
    double unnamed = 0;
    for (int value = 0; value <= lastByte; ++value) unnamed += likelihoodOf(value);
    for (const CaseRun& one : cases) unnamed -= likelihoodOf(one.first);
    std::vector<CaseRun> runs;
    auto next = cases.begin();
    for (int value = 0; value <= lastByte; ++value) {
        const CaseRun one =
            next != cases.end() && next->first == value
                ? *next++
                : CaseRun{value, value, otherwise.to, otherwise.probability * likelihoodOf(value) / unnamed};
        if (runs.empty() || runs.back().target != one.target) runs.push_back({value, value, one.target, 0});
        runs.back().last = value;
        runs.back().share += one.share;
    }
    return runs;
}

double shareOf(CaseRuns runs) {
    double total = 0;
    for (const CaseRun& run : runs) total += run.share;
    return total;
}

SwitchPlan::SwitchPlan(CaseRuns runs, BlockId otherwise, Weight weight, int longestTable)
    : runs_(runs),
      otherwise_(otherwise),
      weight_(shareOf(runs) > 0 ? weight / shareOf(runs) : 0),
      longestTable_(longestTable),
      steps_(runs.size() * runs.size()) {
    for (size_t length = 2; length <= runs.size(); ++length)
        for (size_t start = 0; start + length <= runs.size(); ++start)
            steps_[indexOf(runs.subspan(start, length))] = bestFor(runs.subspan(start, length));
}

size_t SwitchPlan::indexOf(CaseRuns stretch) const {
    return static_cast<size_t>(stretch.data() - runs_.data()) * runs_.size() + stretch.size() - 1;
}

SwitchPlan::Step SwitchPlan::bestFor(CaseRuns stretch) const {
    std::optional<Step> best;
    const auto consider = [&](const Step& step) {
        if (!best || step.price < best->price) best = step;
    };
    if (stretch.size() <= longestRow) consider({Step::Kind::Row, 0, priceOfRow(stretch)});
    if (const std::optional<double> price = priceOfTable(stretch)) consider({Step::Kind::Table, 0, *price});
    const double test = weight_ * shareOf(stretch) * caseTestInstructions + splitBytes;
    for (size_t lower = 1; lower < stretch.size(); ++lower)
        consider({Step::Kind::Split, lower,
                  test + stepFor(stretch.first(lower)).price + stepFor(stretch.subspan(lower)).price});
    return *best;
}

// One target needs no test: the default, or that of either end if it has more runs.
SwitchPlan::Row SwitchPlan::rowFor(CaseRuns stretch) const {
    const auto effortFor = [&](BlockId target) {
        double effort = 0;
        for (const CaseRun& run : stretch) effort += run.target == target ? effortToTest(run, stretch) : 0;
        return effort;
    };
    const std::array candidates{otherwise_, stretch.front().target, stretch.back().target};
    Row row{{}, *std::ranges::max_element(candidates, {}, effortFor)};
    row.tests.reserve(stretch.size());
    for (const CaseRun& run : stretch)
        if (run.target != row.rest) row.tests.push_back(run);
    std::ranges::stable_sort(row.tests, std::greater(),
                             [&](const CaseRun& run) { return run.share / effortToTest(run, stretch); });
    return row;
}

double SwitchPlan::priceOfRow(CaseRuns stretch) const {
    double price = 0;
    double remaining = shareOf(stretch);
    for (const CaseRun& run : rowFor(stretch).tests) {
        price += effortToTest(run, stretch) * (weight_ * remaining * caseTestInstructions + caseTestBytes);
        remaining -= run.share;
    }
    return price;
}

CaseRuns SwitchPlan::tableFor(CaseRuns stretch) const {
    // An entry is cheaper than the subtraction that it saves.
    if (stretch.front().target == otherwise_ && stretch.front().last > 0) stretch = stretch.subspan(1);
    return stretch.first(stretch.size() - (stretch.back().target == otherwise_ ? 1 : 0));
}

std::optional<double> SwitchPlan::priceOfTable(CaseRuns stretch) const {
    if (stretch.size() < fewestRunsInTable) return std::nullopt;
    const CaseRuns table = tableFor(stretch);
    const int entries = table.back().last - table.front().first + 1;
    if (entries + 2 > longestTable_ || entries > mostEntriesPerRun * static_cast<double>(table.size()))
        return std::nullopt;
    const double check =
        table.size() < stretch.size() ? weight_ * shareOf(stretch) * caseTestInstructions + caseTestBytes : 0;
    return check + weight_ * shareOf(table) * jumpTableInstructions + jumpTableBytes + jumpTableEntryBytes * entries;
}

}  // namespace elfc::codegen
