// Lets the calls flow from the roots of the call graph down, except where a profile has counted them.
// Either way, they are then scaled to a run of a standard length.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "ir/analysis/call_graph.h"
#include "ir/analysis/frequency.h"
#include "ir/edit.h"

namespace elfc::ir {
namespace {

using CallCounts = std::unordered_map<const Function*, double>;

constexpr double mostCalls = 1e15;

// For each call that enters a cycle. An interpreter's runs long enough to go through its cases.
double callsInCycle(const std::vector<Function*>& members) {
    constexpr double usualCalls = 20;
    constexpr double callsPerCase = 5;
    size_t cases = 0;
    for (const Function* member : members)
        for (const Instruction* choice : instructionsOf(*member, Op::Switch))
            cases = std::max(cases, distinctSuccessors(choice->block()).size());
    return std::max(usualCalls, callsPerCase * static_cast<double>(cases));
}

double timeOf(const Instruction& instruction) {
    constexpr double routineTime = 15;  // in simple operations
    const Op op = instruction.op;
    const bool isFloat = op >= Op::FAdd && op <= Op::FloatToUInt;
    return isFloat || op == Op::Mul || isDivision(op) || isBlockAccess(op) ? routineTime : 1;
}

// Calls `visit` with each operation's function, its runs in one call, and its time.
template <typename Visit>
void forEachOperation(const std::vector<Function*>& functions, Visit visit) {
    for (const Function* function : functions) {
        const Frequencies frequencies(*function);
        for (const Block* block : function->blocks())
            for (const Instruction* instruction : *block)
                if (instruction->op != Op::Phi && instruction->op != Op::Parameter)
                    visit(function, frequencies.of(block), timeOf(*instruction));
    }
}

// A measured run may be of any length. Scaled like this, a share of its time is worth a like share of the program's
// bytes, at the rates of the optimiser and the back end.
void scaleToStandardRun(const std::vector<Function*>& functions, CallCounts& calls) {
    constexpr double runsPerOperation = 90;
    constexpr double fewestOperations = 1000;  // in a small program, bytes matter less
    double operations = 0;
    double time = 1;
    forEachOperation(functions, [&](const Function* function, double runs, double each) {
        ++operations;
        time += calls.at(function) * runs * each;
    });
    for (const Function* function : functions)
        calls.at(function) *= runsPerOperation * std::max(operations, fewestOperations) / time;
}

// Errors multiply along a chain of calls, so the guesses for real programs are out by factors of thousands, either way.
// Their measured shares of the time follow these roots of the guesses best. The standard run is longer than a measured
// one, since code that seems cold may not be. A small program is believed, whether it seems to do little or much.
void temperGuesses(const std::vector<Function*>& functions, double shareOfRun, CallCounts& calls) {
    constexpr double powerOfCalls = 0.4;
    constexpr double powerOfRuns = 0.6;
    constexpr double mostBelieved = 1e4;
    constexpr double runsPerOperation = 400;
    constexpr double smallProgram = 300;  // in operations
    const auto temper = [&](double count, double power) {
        return std::min(count, std::pow(std::min(count, mostBelieved), power));
    };
    double operations = 0;
    double guessedTime = 0;
    double time = 0;
    forEachOperation(functions, [&](const Function* function, double runs, double /*each*/) {
        const double perCall = std::pow(std::min(runs, mostBelieved), powerOfRuns);
        ++operations;
        guessedTime += calls.at(function) * perCall;
        time += temper(calls.at(function), powerOfCalls) * perCall;
    });
    if (time == 0) return;
    const double doubt = std::pow(std::max(operations / smallProgram, 1.0), 3);
    const double counted = std::max(shareOfRun * operations, std::min(operations, smallProgram));
    const double scale = std::min(runsPerOperation * counted, guessedTime * doubt) / time;
    for (const Function* function : functions) {
        double& count = calls.at(function);
        count = std::max(scale * temper(count, powerOfCalls), std::min(count, mostBelieved) / doubt);
    }
}

// `fromCallers` leaves out recursive calls, and shares a call through a pointer evenly.
double callsInProfile(const CallGraph::Node& node, double fromCallers) {
    const MeasuredCalls& measured = *node.function->measuredCalls;
    if (measured.areAllLeft || node.isRecursive || node.isAddressTaken || node.isOpenToForeignCode)
        return measured.count;
    return std::min(measured.count, fromCallers);
}

}  // namespace

CallCounts CallGraph::estimateCalls(double shareOfRun) const {
    std::vector<double> calls;
    const auto callsOf = [&](const Function* function) -> double& { return calls[indexOf_.at(function)]; };
    for (const Node& node : nodes_) {
        const bool isRoot = node.function->isPinned || node.function->linkage != Linkage::Internal;
        calls.push_back(isRoot || node.isOpenToForeignCode ? 1 : 0);
    }
    for (auto component = components_.rbegin(); component != components_.rend(); ++component) {
        if ((*this)[component->front()].isRecursive) {
            double entries = 0;
            for (const Function* member : *component) entries += callsOf(member);
            const double each = entries * callsInCycle(*component) / static_cast<double>(component->size());
            for (const Function* member : *component) callsOf(member) = std::max(callsOf(member), each);
        }
        for (const Function* caller : *component) {
            if (caller->measuredCalls) callsOf(caller) = callsInProfile((*this)[caller], callsOf(caller));
            if ((*this)[caller].callees.empty()) continue;
            const Frequencies frequencies(*caller);
            for (const Block* block : caller->blocks()) {
                for (const Instruction* call : *block) {
                    if (call->op != Op::Call) continue;
                    const Targets& targets = findTargets(*call);
                    const double each =
                        callsOf(caller) * (frequencies.of(block) / static_cast<double>(targets.functions.size()));
                    const int own = (*this)[caller].component;
                    for (const int target : targets.nodes)
                        if (nodes_[target].component != own) calls[target] = std::min(calls[target] + each, mostCalls);
                }
            }
        }
    }
    CallCounts byFunction;
    std::vector<Function*> functions;
    for (const Node& node : nodes_) byFunction[functions.emplace_back(node.function)] = callsOf(node.function);
    if (std::ranges::any_of(functions, [](const Function* function) { return function->measuredCalls.has_value(); }))
        scaleToStandardRun(functions, byFunction);
    else
        temperGuesses(functions, shareOfRun, byFunction);
    return byFunction;
}

}  // namespace elfc::ir
