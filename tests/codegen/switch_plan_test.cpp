// Which tests a switch gets. tests/programs checks that each value reaches its case.
#include "codegen/select/switch_plan.h"

#include <vector>

#include "support/catch.h"

using namespace elfc::codegen;

namespace {

constexpr BlockId otherwise = 0;
constexpr int longestTable = 64;

}  // namespace

TEST_CASE("neighbouring cases with one target take one test") {
    std::vector<CaseRun> cases;
    for (int digit = '0'; digit <= '9'; ++digit) cases.push_back({digit, digit, 1, 0.05});
    const std::vector<CaseRun> runs = runsOf(cases, {otherwise, 0.5});
    const SwitchPlan plan(runs, otherwise, 100, longestTable);
    REQUIRE(plan.stepFor(runs).kind == SwitchPlan::Step::Kind::Row);
    const SwitchPlan::Row row = plan.rowFor(runs);
    REQUIRE(row.tests.size() == 1);
    CHECK(row.tests[0].first == '0');
    CHECK(row.tests[0].last == '9');
    CHECK(row.rest == otherwise);
}

TEST_CASE("the likeliest case is tested first") {
    const std::vector<CaseRun> runs =
        runsOf(std::vector<CaseRun>{{10, 10, 1, 0.05}, {50, 50, 2, 0.85}, {90, 90, 3, 0.05}}, {otherwise, 0.05});
    const SwitchPlan plan(runs, otherwise, 100, longestTable);
    REQUIRE(plan.stepFor(runs).kind == SwitchPlan::Step::Kind::Row);
    CHECK(plan.rowFor(runs).tests.at(0).target == 2);
}

TEST_CASE("dense cases get a table, where there may be one") {
    std::vector<CaseRun> cases;
    for (int value = 0; value < 20; ++value) cases.push_back({value, value, value + 1, 0.05});
    const std::vector<CaseRun> runs = runsOf(cases, {otherwise, 0});
    CHECK(SwitchPlan(runs, otherwise, 1, longestTable).stepFor(runs).kind == SwitchPlan::Step::Kind::Table);
    CHECK(SwitchPlan(runs, otherwise, 1, 0).stepFor(runs).kind == SwitchPlan::Step::Kind::Split);
}
