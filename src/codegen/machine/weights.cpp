// A block's weight is its function's estimated calls, times its runs in each, over the runs that one byte is worth.
#include "codegen/machine/weights.h"

#include <algorithm>
#include <cmath>

namespace elfc::codegen {

namespace {

// How many executions of an instruction it takes to outweigh one byte. The optimiser asks for more (see
// `ExchangeRate`), since it only guesses at the bytes that a change adds; here they are counted.
constexpr double executionsPerByteForSpeed = 10;
constexpr double executionsPerByteForSize = 3000;
// Keeps scores within range. For size, it keeps speed from ever buying many bytes.
constexpr Weight heaviest = 1e5;
constexpr Weight heaviestEntry = heaviest / 100;  // so that a hot function's loops still outweigh the rest of it
// A path that seems unlikely is often the usual one. A loop often runs less than it seems to, which matters for size.
constexpr double powerOfDoubtful = 0.6;
constexpr double scorePerWeight = 1024;

}  // namespace

Weights::OfFunction::OfFunction(const ir::Function& function, Weight entry, bool doubtsLoops)
    : dominators(function),
      loops(function, dominators),
      frequencies(function, dominators, loops),
      entry(entry),
      doubtsLoops(doubtsLoops) {}

Weight Weights::OfFunction::of(const ir::Block* block) const {
    const double runs = frequencies.of(block);
    const bool isDoubtful = (runs < 1 || doubtsLoops) && !block->function()->measuredCalls;
    return std::min(entry * (isDoubtful ? std::pow(runs, powerOfDoubtful) : runs), heaviest);
}

Weights::Weights(const ir::Module& module, const ir::CallGraph& calls, Goal goal, double thrift) {
    const std::unordered_map<const ir::Function*, double> counts = calls.estimateCalls();
    const double perByte = goal == Goal::Size ? executionsPerByteForSize : executionsPerByteForSpeed * thrift;
    for (const ir::Function* function : module.functions()) {
        const Weight entry = std::min(counts.at(function) / perByte, heaviestEntry);
        functions_[function] = std::make_unique<OfFunction>(*function, entry, goal == Goal::Size);
    }
}

double executionsAt(Weight weight) { return weight * executionsPerByteForSpeed; }

double bytesSavedBySharing(Weight weight) { return 4 * std::max(0.0, 1 - 2 * weight); }

Rates ratesAt(Weight weight, int instructionCycles) {
    return {std::max<Score>(1, static_cast<Score>(weight * scorePerWeight)),
            static_cast<Score>(scorePerWeight) * instructionCycles};
}

}  // namespace elfc::codegen
