// A block's weight is its function's estimated calls, times its runs in each, over the runs that one byte is worth.
#include "codegen/machine/weights.h"

#include <algorithm>
#include <cmath>

namespace elfc::codegen {

namespace {

// How many executions of an instruction it takes to outweigh one byte. The optimiser asks for more (see
// `ExchangeRate`), since it only guesses at the bytes that a change adds; here they are counted.
constexpr double executionsPerByteForSpeed = 10;
// With no allowance for code that is busier than it seems. A dispatcher makes cold code too slow for that.
constexpr double measuredExecutionsPerByte = 20;
constexpr double executionsPerByteForSize = 3800;
// Keeps scores within range. For size, it keeps speed from ever buying many bytes.
constexpr Weight heaviest = 1e5;
constexpr Weight heaviestEntry = heaviest / 100;  // so that a hot function's loops still outweigh the rest of it
// A path that seems unlikely is often the usual one. A loop often runs less than it seems to, which matters for size.
constexpr double powerOfDoubtful = 0.6;
// A doubted magnitude is trusted only halfway. Bytes then buy speed in all code where they buy much, and
// nowhere do many buy little.
constexpr Weight usualForSize = 0.17;
constexpr double mostRiseForSize = 2.5;
constexpr double scorePerWeight = 1024;

}  // namespace

Weights::OfFunction::OfFunction(const ir::Function& function, Weight entry, Doubt doubt)
    : dominators(function),
      loops(function, dominators),
      frequencies(function, dominators, loops),
      entry(entry),
      doubt(doubt) {}

Weight Weights::OfFunction::of(const ir::Block* block) const {
    const double runs = frequencies.of(block);
    if (block->function()->measuredCalls) return std::min(entry * runs, heaviest);
    const Weight guess =
        std::min(entry * (runs < 1 || doubt != Doubt::Branches ? std::pow(runs, powerOfDoubtful) : runs), heaviest);
    return doubt == Doubt::Magnitude ? std::min(std::sqrt(guess * usualForSize), mostRiseForSize * guess) : guess;
}

Weights::Weights(const ir::Module& module, const ir::CallGraph& calls, const Tradeoff& tradeoff, bool hasDispatcher) {
    const Goal goal = tradeoff.goal;
    const std::unordered_map<const ir::Function*, double> counts =
        calls.estimateCalls(goal == Goal::Size ? 1 : tradeoff.shareOfRun);
    const Doubt doubt = goal != Goal::Size ? Doubt::Branches : hasDispatcher ? Doubt::Magnitude : Doubt::Loops;
    for (const ir::Function* function : module.functions()) {
        const double forSpeed =
            function->measuredCalls && !hasDispatcher ? measuredExecutionsPerByte : executionsPerByteForSpeed;
        const double perByte = goal == Goal::Size ? executionsPerByteForSize : forSpeed * tradeoff.thrift;
        const Weight entry = std::min(counts.at(function) / perByte, heaviestEntry);
        functions_[function] = std::make_unique<OfFunction>(*function, entry, doubt);
    }
}

double executionsAt(Weight weight) { return weight * executionsPerByteForSpeed; }

double bytesSavedBySharing(Weight weight) { return 4 * std::max(0.0, 1 - 2 * weight); }

Rates ratesAt(Weight weight, int instructionCycles) {
    return {std::max<Score>(1, static_cast<Score>(weight * scorePerWeight)),
            static_cast<Score>(scorePerWeight) * instructionCycles};
}

}  // namespace elfc::codegen
