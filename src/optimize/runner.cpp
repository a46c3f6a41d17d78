// Walks the table of passes. A clock counts changes, so a step can ask whether another has changed anything since its
// round began. An analysis is made on demand and dropped with its round.
#include "optimize/runner.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <map>
#include <optional>
#include <ostream>
#include <utility>

#include "ir/profile/probes.h"
#include "ir/text/text.h"
#include "ir/text/verify.h"
#include "support/diagnostics.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// Charges each moment to the innermost name that is running.
class Stopwatch {
public:
    explicit Stopwatch(bool isOn) : isOn_(isOn) {}

    template <typename Work>
    void time(std::string_view name, Work work) {
        const std::string_view outer = switchTo(name);
        work();
        switchTo(outer);
    }

    void print(std::ostream& out) const {
        std::vector<std::pair<std::string_view, Milliseconds>> rows(spent_.begin(), spent_.end());
        std::ranges::stable_sort(rows, std::greater(), &std::pair<std::string_view, Milliseconds>::second);
        for (const auto& [name, spent] : rows)
            out << std::fixed << std::setprecision(2) << std::setw(9) << spent.count() << " ms  " << name << '\n';
    }

private:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    std::string_view switchTo(std::string_view name) {
        if (!isOn_) return name;
        const auto now = std::chrono::steady_clock::now();
        spent_[running_] += now - std::exchange(since_, now);
        return std::exchange(running_, name);
    }

    bool isOn_;
    std::string_view running_ = "(the rest)";
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
    std::map<std::string_view, Milliseconds> spent_;
};

// Exported names are still needed to link more of the library, but no unseen code uses them.
class HiddenExports {
public:
    explicit HiddenExports(Module& module) {
        for (const auto& symbol : module.symbols())
            if (symbol->linkage != Linkage::Imported)
                hidden_.emplace_back(symbol.get(), std::exchange(symbol->linkage, Linkage::Internal));
    }
    HiddenExports(const HiddenExports&) = delete;
    HiddenExports& operator=(const HiddenExports&) = delete;
    ~HiddenExports() {
        for (const auto& [symbol, linkage] : hidden_) symbol->linkage = linkage;
    }

private:
    std::vector<std::pair<Symbol*, Linkage>> hidden_;
};

class Runner {
public:
    Runner(Module& module, const Round& cleanUp, const Options& options)
        : module_(module),
          cleanUp_(cleanUp),
          options_(options),
          context_{
              module, options.level, options.thrift, options.costs, options.isWholeProgram, options.library, {}, {}, {},
              {}},
          stopwatch_(options.timesPasses) {
        context_.tidy = [this](Function& function) { runSteps(cleanUp_, &function); };
    }

    void run(const Round& round) {
        runOnModule(round);
        for (Function* function : module_.functions()) function->compact();
        if (options_.timesPasses) stopwatch_.print(*options_.printTo);
    }

private:
    bool runOnModule(const Round& round, unsigned flags = 0) {
        std::optional<HiddenExports> hidden;
        if (round.stage == Round::Stage::Source && options_.isWholeProgram) hidden.emplace(module_);
        const unsigned heldBefore = held_;
        bool changed = false;
        if (round.stage == Round::Stage::Module || round.stage == Round::Stage::Source) {
            changed = runSteps(round, nullptr);
        } else {
            for (const Step& step : round.steps) analyse(step.flags);
            for (Function* function : module_.functions())
                if (!function->isLeftAsWritten &&
                    (round.stage == Round::Stage::EachFunction || function->libraryName.empty()))
                    changed |= runOnFunction(round, flags, *function);
        }
        forget(held_ & ~heldBefore);
        return changed;
    }

    bool runOnFunction(const Round& round, unsigned flags, Function& function) {
        const bool changed = runSteps(round, &function);
        if (changed && (flags & ThenCleanUp)) context_.tidy(function);
        return changed;
    }

    // A null function stands for the module.
    bool runSteps(const Round& round, Function* function) {
        const uint64_t start = clock_;
        bool changed = false;
        for (int time = 0; time < round.mostTimes; ++time) {
            bool goesAgain = false;
            for (const Step& step : round.steps) {
                if (!applies(step, function, start) || !runStep(step, function)) continue;
                if (function && (step.flags & ThenCleanUp)) context_.tidy(*function);
                goesAgain |= (step.flags & ThenAgain) != 0;
                changed = true;
            }
            if (!goesAgain) break;
        }
        if (&round == &cleanUp_) function->compact();
        return changed;
    }

    bool applies(const Step& step, const Function* function, uint64_t start) {
        const auto holds = [&](StepFlag flag, auto condition) { return !(step.flags & flag) || condition(); };
        return (step.after.empty() || lastChange_[step.after] > start) &&
               std::ranges::find(options_.disabledPasses, step.name) == options_.disabledPasses.end() &&
               holds(IfChanged, [&] { return clock_ > start; }) &&
               holds(IfOptimizing, [&] { return options_.level != Level::O0; }) &&
               holds(IfForSpeed, [&] { return options_.level == Level::O2; }) &&
               holds(IfWholeProgram, [&] { return options_.isWholeProgram; }) &&
               holds(IfLibrary, [&] { return options_.library != nullptr; }) &&
               holds(IfLoops, [&] { return !Loops(*function, Dominators(*function)).innermostFirst().empty(); }) &&
               holds(IfPointersToFunctions, [&] { return !CallGraph(module_).addressTaken().empty(); });
    }

    bool runStep(const Step& step, Function* function) {
        if (!function && options_.prober) options_.prober->meet(module_);  // the last step may have added to it
        analyse(step.flags);
        if (step.round) return function ? runSteps(*step.round, function) : runOnModule(*step.round, step.flags);
        return function ? runPass(step.name, step.onFunction, *function) : runPass(step.name, step.onModule, module_);
    }

    template <typename Pass, typename Unit>
    bool runPass(std::string_view name, const Pass& pass, Unit& unit) {
        const Inputs inputs{context_, aliases_ ? &*aliases_ : nullptr, source_ ? &*source_ : nullptr};
        bool changed = false;
        stopwatch_.time(name, [&] { changed = pass(unit, inputs); });
        if (changed) lastChange_[name] = ++clock_;
        if (options_.printAfter == name || (changed && options_.printAfter == "all"))
            *options_.printTo << "; after " << name << "\n" << toText(unit, Positions::Omit) << "\n";
        try {
            if (options_.verifiesEachPass) verify(unit);
        } catch (const BuildError& fault) {
            throw BuildError("after " + std::string(name) + ": " + fault.what());
        }
        return changed;
    }

    void analyse(unsigned needs) {
        const auto make = [&](StepFlag analysis, std::string_view name, auto work) {
            if (!(needs & analysis & ~held_)) return;
            stopwatch_.time(name, work);
            held_ |= analysis;
        };
        make(NeedsAliases, "(aliases)", [&] { aliases_.emplace(module_); });
        make(NeedsSource, "(source pointers)",
             [&] { source_.emplace(module_, CallGraph(module_), PointsTo::Code::Source); });
        make(NeedsCalls, "(calls)", [&] {
            const CallGraph graph(module_);
            context_.calls = graph.estimateCalls(context_.costs.shareOfRun);
            context_.cycles.clear();
            for (const Function* function : module_.functions())
                if (graph[function].isRecursive) context_.cycles[function] = graph[function].component;
        });
        make(NeedsRanges, "(ranges)", [&] { context_.ranges = findProgramRanges(module_); });
        make(NeedsRoutines, "(routines)", [&] { context_.routines = RoutineCosts(module_, options_.costs); });
    }

    void forget(unsigned analyses) {
        if (analyses & NeedsAliases) aliases_.reset();
        if (analyses & NeedsSource) source_.reset();
        if (analyses & NeedsCalls) context_.calls.clear();
        if (analyses & NeedsRanges) context_.ranges = {};
        held_ &= ~analyses;
    }

    Module& module_;
    const Round& cleanUp_;
    const Options& options_;
    Context context_;
    std::optional<Aliases> aliases_;
    std::optional<PointsTo> source_;
    unsigned held_ = 0;   // the analyses that are at hand
    uint64_t clock_ = 0;  // counts changes
    std::map<std::string_view, uint64_t> lastChange_;
    Stopwatch stopwatch_;
};

}  // namespace

void runRound(Module& module, const Round& round, const Round& cleanUp, const Options& options) {
    Runner(module, cleanUp, options).run(round);
}

}  // namespace elfc::optimize
