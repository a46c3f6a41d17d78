// Searches backwards from each read for the writes that can reach it. Any use of a variable's address is a write.
#include "parse/emit/unset_reads.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "ir/analysis/dominators.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr int searchStepsPerFunction = 200'000;  // keeps the time for a huge function in proportion to its size

class UnsetReadFinder {
public:
    UnsetReadFinder(const ir::Function& function, const UnsetVariables& variables)
        : variables_(variables), dominators_(function) {
        for (const ir::Block* block : dominators_.reversePostorder()) scan(block);
        std::ranges::stable_sort(suspects_, {}, [](const Suspect& suspect) {
            return std::tuple(suspect.read.location.file, suspect.read.location.offset);
        });
    }

    void report(Diagnostics& diagnostics) {
        std::unordered_set<const Entity*> reported;
        for (const Suspect& suspect : suspects_) {
            const Entity* variable = suspect.read.variable;
            const std::optional<Warning> fault = reported.contains(variable) ? std::nullopt : faultOf(suspect);
            if (!fault) continue;
            const char* cause = fault == Warning::Uninitialized
                                    ? " is used before it has a value"
                                    : " has no value here after one outcome of an earlier test";
            reported.insert(variable);
            diagnostics.warning(*fault, suspect.read.location, quoted(variable->name) + cause);
        }
    }

private:
    using Blocks = std::vector<const ir::Block*>;

    struct Writers {
        std::unordered_set<const ir::Block*> all;
        const ir::Block* first = nullptr;
    };

    // A read that no write in its own block precedes.
    struct Suspect {
        UnsetVariables::Read read;
        const ir::Block* block = nullptr;
        bool followsCall = false;
    };

    struct Reaching {
        Blocks writers;
        bool isInLoop = false;  // the search came back to its start
    };

    void scan(const ir::Block* block) {
        for (const ir::Instruction* instruction : *block) {
            if (const auto read = variables_.reads.find(instruction); read != variables_.reads.end()) {
                const Writers& writers = writers_[read->second.variable->symbol];
                if (!writers.all.contains(block) && !(writers.first && dominators_.dominates(writers.first, block)))
                    suspects_.push_back({read->second, block, callers_.contains(block)});
                continue;
            }
            if (instruction->op == ir::Op::Call) callers_.insert(block);
            if (variables_.updates.contains(instruction)) continue;
            for (const ir::Value& operand : instruction->operands()) {
                if (!operand.symbol() || !operand.symbol()->asLocal()) continue;
                Writers& writers = writers_[operand.symbol()];
                writers.all.insert(block);
                if (!writers.first) writers.first = block;
            }
        }
    }

    bool writes(const ir::Block* block, const Entity* variable) {
        return writers_[variable->symbol].all.contains(block);
    }
    bool declares(const ir::Block* block, const Entity* variable) const {
        return variables_.declaredIn.at(variable) == block;
    }

    // The writes that reach the start of a block. Nothing once the steps have run out.
    std::optional<Reaching> reaching(const ir::Block* start, const Entity* variable) {
        Reaching found;
        std::unordered_set<const ir::Block*> seen;
        for (Blocks toVisit = {start}; !toVisit.empty();) {
            const ir::Block* block = toVisit.back();
            toVisit.pop_back();
            if (declares(block, variable)) continue;
            for (const ir::Block* before : block->predecessors()) {
                if (--stepsLeft_ < 0) return std::nullopt;
                if (!dominators_.isReachable(before) || !seen.insert(before).second) continue;
                (writes(before, variable) ? found.writers : toVisit).push_back(before);
            }
        }
        found.isInLoop = seen.contains(start);
        return found;
    }

    bool dominatesAll(const ir::Block* above, const Blocks& blocks) const {
        return std::ranges::all_of(blocks, [&](const ir::Block* block) { return dominators_.dominates(above, block); });
    }

    // Whether one outcome of a test leads straight to the read, and only the other can set the variable. That leaves
    // out the test of a loop, a switch, and the end of an `else if` chain, which may all be known to find a value.
    bool isLeftUnsetByTest(const Suspect& suspect, const Blocks& writers) {
        const Entity* variable = suspect.read.variable;
        for (Blocks toVisit = {suspect.block}; !toVisit.empty();) {
            const ir::Block* block = toVisit.back();
            toVisit.pop_back();
            if (declares(block, variable)) continue;
            for (const ir::Block* before : block->predecessors()) {
                stepsLeft_ -= static_cast<int>(writers.size());
                if (stepsLeft_ < 0) return false;
                if (!dominators_.isReachable(before) || writes(before, variable) || before == suspect.block) continue;
                const ir::Op exit = before->terminator()->op;
                if (exit == ir::Op::Jump && !callers_.contains(before)) toVisit.push_back(before);
                if (exit != ir::Op::Branch || !dominatesAll(before, writers)) continue;
                const std::optional<Reaching> atTest = reaching(before, variable);
                if (atTest && atTest->writers.empty() && !atTest->isInLoop) return true;
            }
        }
        return false;
    }

    std::optional<Warning> faultOf(const Suspect& suspect) {
        const std::optional<Reaching> found = reaching(suspect.block, suspect.read.variable);
        if (!found) return std::nullopt;
        // Writes that only come after the read are too late for its first time.
        if (dominatesAll(suspect.block, found->writers)) return Warning::Uninitialized;
        if (!suspect.followsCall && isLeftUnsetByTest(suspect, found->writers)) return Warning::MaybeUninitialized;
        return std::nullopt;
    }

    const UnsetVariables& variables_;
    const ir::Dominators dominators_;
    std::unordered_map<const ir::Symbol*, Writers> writers_;
    std::unordered_set<const ir::Block*> callers_;
    std::vector<Suspect> suspects_;
    int stepsLeft_ = searchStepsPerFunction;
};

}  // namespace

void warnOfUnsetReads(const ir::Function& function, const UnsetVariables& variables, Diagnostics& diagnostics) {
    if (!variables.reads.empty()) UnsetReadFinder(function, variables).report(diagnostics);
}

}  // namespace elfc::parse
