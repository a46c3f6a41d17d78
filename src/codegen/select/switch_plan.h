// Chooses how a byte finds its case: by a row of tests, a jump table, or a test that splits the cases in two.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "codegen/machine/machine_ir.h"

namespace elfc::codegen {

// Neighbouring values that go to one place.
struct CaseRun {
    int first = 0;
    int last = 0;
    BlockId target = 0;
    double share = 0;  // of the times that the switch runs
};
using CaseRuns = std::span<const CaseRun>;

// Covers every byte. `cases` are single values, in order, and the default's share is spread over the rest.
std::vector<CaseRun> runsOf(CaseRuns cases, Edge otherwise);
double shareOf(CaseRuns runs);

// The cheapest way for each stretch of the runs, given that the value is known to lie in it.
class SwitchPlan {
public:
    struct Step {
        enum class Kind : uint8_t { Row, Split, Table };

        Kind kind = Kind::Row;
        size_t lowerRuns = 0;  // of a Split
        double price = 0;      // in bytes
    };
    struct Row {
        std::vector<CaseRun> tests;  // the likeliest first
        BlockId rest = 0;
    };

    // `longestTable` is 0 if there may be none. `runs` must outlive the plan.
    SwitchPlan(CaseRuns runs, BlockId otherwise, Weight weight, int longestTable);

    // Each takes a stretch of the plan's own runs.
    const Step& stepFor(CaseRuns stretch) const { return steps_[indexOf(stretch)]; }
    Row rowFor(CaseRuns stretch) const;
    CaseRuns tableFor(CaseRuns stretch) const;  // without the default at either end

private:
    size_t indexOf(CaseRuns stretch) const;
    Step bestFor(CaseRuns stretch) const;
    double priceOfRow(CaseRuns stretch) const;
    std::optional<double> priceOfTable(CaseRuns stretch) const;

    CaseRuns runs_;
    BlockId otherwise_;
    Weight weight_;
    int longestTable_;
    std::vector<Step> steps_;
};

}  // namespace elfc::codegen
