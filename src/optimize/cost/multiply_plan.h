// Finds the cheapest way to multiply by a constant with shifts, additions and subtractions.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "optimize/cost/context.h"

namespace elfc::optimize {

class MultiplyPlanner {
public:
    // Without a rate, the fewest cycles win.
    MultiplyPlanner(const ir::Costs& costs, std::optional<ExchangeRate> rate) : costs_(costs), rate_(rate) {}

    ir::Cost cost(ir::Value factor) { return plan(factor).cost; }
    ir::Value emit(ir::Rewriter& build, ir::Value value, ir::Value factor) {
        return emit(build, value, factor, plan(factor));
    }

private:
    // How the product comes from the product `p` of the value `x` and a simpler factor.
    enum class Step : uint8_t {
        None,             // the factor is 0 or 1
        Shift,            // p << count
        AddValue,         // p + (x << count)
        SubtractValue,    // p - (x << count)
        AddShifted,       // (p << count) + p
        SubtractShifted,  // (p << count) - p
        Negate,
        AddUpperHalf,  // the factor's upper half needs only arithmetic of half the width
    };

    struct Plan {
        Step step = Step::None;
        ir::Value simpler;
        int count = 0;
        ir::Cost cost;
        bool isByBytes = false;  // so is the plan for the simpler factor
    };

    Plan plan(ir::Value factor);
    Plan planByBytes(ir::Value factor) const;
    ir::Value emit(ir::Rewriter& build, ir::Value value, ir::Value factor, const Plan& chosen);
    bool isCheaper(ir::Cost a, ir::Cost b) const;

    const ir::Costs& costs_;
    std::optional<ExchangeRate> rate_;
    std::map<std::pair<ir::Width, uint64_t>, Plan> plans_;
};

}  // namespace elfc::optimize
