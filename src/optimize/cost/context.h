// What passes know about the rest of the program, and how they weigh time against space.
#pragma once

#include <array>
#include <functional>
#include <unordered_map>

#include "ir/analysis/frequency.h"
#include "ir/costs.h"
#include "ir/link/link.h"
#include "optimize/analysis/value_ranges.h"
#include "optimize/cost/level.h"

namespace elfc::optimize {

constexpr int largestScalarLocal = 16;  // in bytes: the members of one up to this size may come to live in registers
constexpr int longestStep = 4;          // adding up to this much to a pointer is cheaper in single steps

// What one operation with a constant costs if a routine does it. That includes a share of the routine's own bytes,
// unless the program needs it anyway.
class RoutineCosts {
public:
    RoutineCosts() = default;
    RoutineCosts(const ir::Module& module, const ir::Costs& costs);

    ir::Cost of(const ir::Instruction& operation) const;

private:
    static size_t kindOf(const ir::Instruction& operation);

    const ir::Costs* costs_ = nullptr;
    std::array<int, 4> sharers_{};
};

using Tidy = std::function<void(ir::Function&)>;  // simplifies a function that a pass has changed

struct Context {
    ir::Module& module;
    Level level;
    double thrift;
    const ir::Costs& costs;
    bool isWholeProgram;
    const ir::Library* library;
    Tidy tidy;
    ProgramRanges ranges;
    std::unordered_map<const ir::Function*, double> calls;  // in one run of the program, as an estimate
    RoutineCosts routines;
    std::unordered_map<const ir::Function*, int> cycles = {};  // numbers the cycle of calls of each recursive function

    // Of locals that one pass may turn into variables, which do not share memory as frames do.
    int spareFrameBytes() const { return level == Level::O2 && thrift <= 1 ? 256 : 0; }
};

// The exchange rate between cycles and bytes at one place in the program.
class ExchangeRate {
public:
    ExchangeRate(const Context& context, const ir::Function& function, double frequency);  // runs for each call

    double price(ir::Cost cost) const { return cost.bytes + cost.cycles * bytesPerCycle_; }
    // For comparing the price of one place with that of another: `price` stops rising at some heat.
    double fullPrice(ir::Cost cost) const { return cost.bytes + cost.cycles * fullBytesPerCycle_; }
    bool isHot() const { return isHot_; }

private:
    double bytesPerCycle_;
    double fullBytesPerCycle_;
    bool isHot_;
};

// A function's loops with their usual companions. All are stale once the control flow changes.
struct FlowAnalyses {
    explicit FlowAnalyses(const ir::Function& function)
        : dominators(function), loops(function, dominators), frequencies(function, dominators, loops) {}

    ExchangeRate rate(const Context& context, const ir::Block* block) const {
        return {context, *block->function(), frequencies.of(block)};
    }

    ir::Dominators dominators;
    ir::Loops loops;
    ir::Frequencies frequencies;
};

ir::Cost shiftCost(const ir::Costs& costs, ir::Op op, ir::Width width, int count);
ir::Cost costOf(const ir::Costs& costs, const ir::Instruction& instruction);

}  // namespace elfc::optimize
