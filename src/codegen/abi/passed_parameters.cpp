// A context that recursive functions hand down is copied into each call and pushed around it. As one static variable
// it needs neither. A call from outside the cycle sets the variable. One inside that passes another value sets it too,
// and puts the old one back afterwards.
//
// Parameters that are passed to each other form a group, which gets a variable if that saves more than its loads cost.
#include <algorithm>
#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "codegen/abi/handlers.h"
#include "codegen/abi/recursion.h"
#include "ir/rewrite/calls.h"
#include "ir/stacks.h"

namespace elfc::codegen {

namespace {

// In loads of the variable.
constexpr double passingCost = 1;
constexpr double pushingCost = 3;
constexpr double changingCost = 7;
constexpr double registerLossCost = 2.5;  // a load, where the parameter would have had a register
constexpr Weight weightOfBytes = 2;

class ParameterSharer {
public:
    ParameterSharer(ir::Module& module, const Traits& traits, const ir::CallGraph& calls, const Weights& weights)
        : module_(module), traits_(traits), calls_(calls), weights_(weights) {}

    void run(const std::vector<ir::Function*>& component) {
        formGroups(component);
        for (const Group& group : groups_)
            if (!group.empty() && savingOf(group) > 0) share(group);
    }

private:
    using Group = std::vector<ir::Instruction*>;  // parameters, each of another function
    struct Use {
        ir::Instruction* user;
        size_t operand;
        ir::Instruction* loadAt;
    };

    static ir::Function* functionOf(const ir::Instruction* instruction) { return instruction->block()->function(); }
    static ir::Value argumentOf(const ir::Instruction* call, const ir::Instruction* parameter) {
        return call->operand(parameter->index + 1);
    }
    double weightOf(const ir::Instruction* at) const {
        return weights_[functionOf(at)].of(at->block()) + weightOfBytes;
    }

    void formGroups(const std::vector<ir::Function*>& component) {
        std::vector<ir::Instruction*> parameters;
        for (ir::Function* function : component) {
            if (!ir::hasOnlyMatchingCalls(calls_[function])) continue;
            for (ir::Instruction* parameter : ir::parametersOf(*function)) {
                if (!parameter) continue;
                parameters.push_back(parameter);
                groupOf_[parameter] = groups_.size();
                groups_.push_back({parameter});
            }
        }
        std::vector<std::pair<ir::Instruction*, ir::Instruction*>> passings;  // a call, and the parameter that it sets
        for (ir::Instruction* parameter : parameters)
            for (ir::Instruction* call : calls_[functionOf(parameter)].callSites)
                if (groupOf_.contains(argumentOf(call, parameter).instruction()))
                    passings.emplace_back(call, parameter);
        std::ranges::stable_sort(passings, std::greater(), [&](const auto& one) { return weightOf(one.first); });
        for (const auto& [call, parameter] : passings)
            join(groupOf_.at(parameter), groupOf_.at(argumentOf(call, parameter).instruction()));
    }

    void join(size_t into, size_t from) {
        if (groups_[into].size() < groups_[from].size()) std::swap(into, from);
        for (const ir::Instruction* member : groups_[from])
            if (memberIn(into, *functionOf(member))) return;
        for (ir::Instruction* member : std::exchange(groups_[from], {})) {
            groupOf_[member] = into;
            groups_[into].push_back(member);
        }
    }

    const ir::Instruction* memberIn(size_t group, const ir::Function& function) const {
        for (const ir::Instruction* parameter : ir::parametersOf(function))
            if (const auto found = groupOf_.find(parameter); found != groupOf_.end() && found->second == group)
                return parameter;
        return nullptr;
    }

    bool passesOn(const ir::Instruction* call, const ir::Instruction* parameter) const {
        const ir::Instruction* own = memberIn(groupOf_.at(parameter), *functionOf(call));
        return own && argumentOf(call, parameter).instruction() == own;
    }

    // All but those that pass it on. A load serves its block up to the next call, or a whole loop without one.
    std::vector<Use> usesOf(const ir::Instruction* parameter) const {
        const Weights::OfFunction& analysis = weights_[functionOf(parameter)];
        std::unordered_set<const ir::Loop*> callingLoops;
        for (const ir::Instruction* call : ir::instructionsOf(*functionOf(parameter), ir::Op::Call))
            for (const ir::Loop* loop = analysis.loops.loopOf(call->block()); loop && callingLoops.insert(loop).second;)
                loop = loop->parent;
        const auto outsideLoops = [&](ir::Instruction* at) {
            const ir::Loop* loop = analysis.loops.loopOf(at->block());
            for (; loop && !callingLoops.contains(loop); loop = loop->parent)
                at = analysis.dominators.parent(loop->header)->terminator();
            return at;
        };
        std::vector<Use> uses;
        for (const ir::Block* block : functionOf(parameter)->blocks()) {
            ir::Instruction* first = nullptr;
            for (ir::Instruction* user : *block) {
                const ir::Function* callee = user->callee();
                const ir::Instruction* receiver =
                    callee && callee->hasBody() ? memberIn(groupOf_.at(parameter), *callee) : nullptr;
                for (size_t i = 0; i < user->operands().size(); ++i) {
                    if (user->operand(i).instruction() != parameter) continue;
                    if (receiver && i == receiver->index + size_t{1}) continue;
                    if (!first && user->op != ir::Op::Phi) first = user;
                    uses.push_back(
                        {user, i, outsideLoops(user->op == ir::Op::Phi ? user->blocks()[i]->terminator() : first)});
                }
                if (user->op == ir::Op::Call) first = nullptr;
            }
        }
        return uses;
    }

    // The weight of the calls around which the parameter would be pushed.
    double pushesOf(const ir::Instruction* parameter) const {
        std::unordered_set<const ir::Block*> liveAtEnd;
        std::vector<const ir::Block*> pending;
        for (const ir::Instruction* user : parameter->users()) pending.push_back(user->block());
        while (!pending.empty()) {
            const ir::Block* block = pending.back();
            pending.pop_back();
            for (const ir::Block* before : block->predecessors())
                if (liveAtEnd.insert(before).second) pending.push_back(before);
        }
        double weight = 0;
        for (const ir::Block* block : functionOf(parameter)->blocks()) {
            bool isLive = liveAtEnd.contains(block);
            for (const ir::Instruction* at = block->terminator(); at; at = at->previous()) {
                if (isLive && mayReenter(*at, calls_)) weight += weightOf(at);
                isLive |= std::ranges::count(at->operands(), parameter, &ir::Value::instruction) > 0;
            }
        }
        return weight;
    }

    double savingOf(const Group& group) const {
        const double loadCost = traits_.hasFewRegisters ? 1 : registerLossCost;
        double saving = 0;
        for (const ir::Instruction* parameter : group) {
            saving += pushingCost * pushesOf(parameter);
            for (const ir::Instruction* call : calls_[functionOf(parameter)].callSites)
                if (mayReenter(*call, calls_))
                    saving += weightOf(call) * (passesOn(call, parameter) ? passingCost : passingCost - changingCost);
            std::unordered_set<const ir::Instruction*> loads;
            for (const Use& use : usesOf(parameter))
                if (loads.insert(use.loadAt).second) saving -= loadCost * weightOf(use.loadAt);
        }
        return saving;
    }

    void share(const Group& group) {
        const ir::Width width = group[0]->width();
        ir::Global* global = module_.addGlobal(functionOf(group[0])->name + ".passed", ir::Linkage::Internal);
        global->size = ir::bytesOf(width);
        const ir::Value variable = ir::Value::address(global);
        for (const ir::Instruction* parameter : group) {
            std::unordered_map<const ir::Instruction*, ir::Instruction*> loads;
            for (const Use& use : usesOf(parameter)) {
                ir::Instruction*& load = loads[use.loadAt];
                if (!load) load = ir::Builder(use.loadAt).load(width, variable);
                use.user->setOperand(use.operand, load);
            }
        }
        for (const ir::Instruction* parameter : group) {
            for (ir::Instruction* call : calls_[functionOf(parameter)].callSites) {
                if (passesOn(call, parameter)) continue;
                if (mayReenter(*call, calls_))
                    ir::Builder(call->next()).store(variable, ir::Builder(call).load(width, variable));
                ir::Builder(call).store(variable, argumentOf(call, parameter));
            }
        }
        for (ir::Instruction* parameter : group) remove(parameter);
    }

    void remove(ir::Instruction* parameter) {
        ir::Function& function = *functionOf(parameter);
        const int index = parameter->index;
        groupOf_.erase(parameter);
        parameter->erase();
        for (ir::Instruction* other : ir::parametersOf(function))
            if (other && other->index > index) --other->index;
        function.signature.parameters.erase(function.signature.parameters.begin() + index);
        const auto signature = std::make_shared<const ir::Signature>(function.signature);
        for (ir::Instruction* call : calls_[&function].callSites) {
            std::vector<ir::Value> operands(call->operands().begin(), call->operands().end());
            operands.erase(operands.begin() + index + 1);
            call->setOperands(operands);
            call->signature = signature;
        }
    }

    ir::Module& module_;
    const Traits& traits_;
    const ir::CallGraph& calls_;
    const Weights& weights_;
    std::vector<Group> groups_;
    std::unordered_map<const ir::Instruction*, size_t> groupOf_;
};

}  // namespace

void sharePassedParameters(ir::Module& module, const Traits& traits, const Options& options) {
    if (options.goal == Goal::QuickBuild || ir::stacksOf(module) != ir::Stacks::One) return;
    const ir::CallGraph calls(module);
    const auto isRecursive = [&](const ir::Function* function) { return calls[function].isRecursive; };
    if (std::ranges::none_of(module.functions(), isRecursive)) return;
    const Handlers handlers(module, calls);
    const Weights weights(module, calls, options, traits.sharingUnits != 0);
    // An interrupt would change the variable, and a `longjmp` would skip putting it back.
    const auto isSafe = [&](const ir::Function* function) {
        return isRecursive(function) && !handlers.reach(*function) && !function->isLeftAsWritten;
    };
    for (const std::vector<ir::Function*>& component : calls.bottomUp())
        if (std::ranges::all_of(component, isSafe)) ParameterSharer(module, traits, calls, weights).run(component);
}

}  // namespace elfc::codegen
