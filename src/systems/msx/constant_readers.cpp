// Follows all that is computed from a constant's address: into callees and back, and through the objects that hold it,
// whose addresses are followed in turn. The optimiser's analysis says where a store or a call may go, and which values
// cannot point to any of those objects.
#include "systems/msx/constant_readers.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "ir/analysis/call_graph.h"
#include "ir/analysis/indexing.h"
#include "ir/edit.h"
#include "optimize/analysis/points_to.h"

namespace elfc::systems {
namespace {

using optimize::ObjectSet;
using optimize::PointsTo;
using Functions = std::unordered_set<const ir::Function*>;

struct Use {
    ir::Instruction* user;
    size_t operand;
};

// Whether it is part of the library's formatted input and output, wherever that has been inlined. Such code reads its
// pointers as numbers, but turns none into bytes or a lasting number, and keeps none past the call that gave it.
bool isFormatting(const ir::Instruction& instruction) {
    const std::string_view file = instruction.position.origin ? instruction.position.origin->file : std::string_view();
    return file.starts_with("libc/stdio/") || file.starts_with("libc/internal/") || file.starts_with("libc/math/") ||
           (file.starts_with("libc/stdlib/") && file.ends_with("_text.c"));
}

// What is the same for all constants.
class ProgramFacts {
public:
    explicit ProgramFacts(const ir::Module& program) : calls(program), pointsTo(program, calls) {
        for (ir::Function* function : program.functions()) {
            for (const auto& local : function->locals) owners[local.get()] = function;
            for (const ir::Block* block : function->blocks())
                for (ir::Instruction* user : *block) note(*user);
        }
        for (ir::Global* holder : program.globals())
            ir::forEachAddress(*holder, [&](ir::Value address) { firstHolders[address.symbol()].push_back(holder); });
    }

    // Nothing if it may go to code without a name.
    std::optional<std::vector<const ir::Function*>> targetsOf(const ir::Instruction& call) const {
        if (call.callee()) return {{call.callee()}};
        const ObjectSet& objects = pointsTo.targetsOf(call.operand(0));
        if (objects.contains(PointsTo::outside) && calls.mayLeaveModule(call)) return std::nullopt;
        std::vector<const ir::Function*> targets;
        for (const ir::Function* target : calls.targetsOf(call))
            if (objects.contains(pointsTo.objectOf(target))) targets.push_back(target);
        return targets;
    }

    // Whether a call of `outer` may be under way while `inner` runs.
    bool mayEnclose(const ir::Function* outer, const ir::Function* inner) const {
        const auto [entry, isNew] = enclosing_.try_emplace(inner);
        Functions& found = entry->second;
        for (std::vector<const ir::Function*> pending(isNew, inner); !pending.empty();) {
            const ir::Function* callee = pending.back();
            pending.pop_back();
            // Null stands for an interrupt, or foreign code. The library hands those none of its locals.
            if (callee->isPinned || callee->mayInterrupt) found.insert(nullptr);
            if (const auto callers = callers_.find(callee); callers != callers_.end())
                for (const ir::Function* caller : callers->second)
                    if (found.insert(caller).second) pending.push_back(caller);
        }
        return found.contains(outer) || (found.contains(nullptr) && outer->libraryName.empty());
    }

    // `function`, and those of the library that may be between it and the program.
    std::vector<const ir::Function*> withLibraryCallers(const ir::Function* function) const {
        std::vector<const ir::Function*> found{function};
        for (size_t i = 0; i < found.size(); ++i)  // it grows
            if (const auto callers = callers_.find(found[i]); callers != callers_.end())
                for (const ir::Function* caller : callers->second)
                    if (!caller->libraryName.empty() && !ir::isEnteredByRuntime(*caller) &&
                        !std::ranges::count(found, caller))
                        found.push_back(caller);
        return found;
    }

    const ir::CallGraph calls;
    const PointsTo pointsTo;
    std::unordered_map<const ir::Symbol*, std::vector<Use>> uses;
    std::unordered_map<const ir::Symbol*, std::vector<const ir::Global*>> firstHolders;  // by their initial values
    std::unordered_map<const ir::Symbol*, const ir::Function*> owners;                   // of locals
    std::unordered_set<const ir::Symbol*> formatterVariables;

private:
    void note(ir::Instruction& user) {
        for (size_t i = 0; i < user.operands().size(); ++i)
            if (const ir::Symbol* symbol = user.operand(i).symbol()) uses[symbol].push_back({&user, i});
        if (ir::Symbol* stored = user.op == ir::Op::Store ? user.operand(0).symbol() : nullptr)
            if (!stored->libraryName.empty() && stored->asGlobal() && isFormatting(user))
                formatterVariables.insert(stored);
        if (user.op != ir::Op::Call) return;
        for (const ir::Function* target : targetsOf(user).value_or(
                 std::vector<const ir::Function*>(calls.addressTaken().begin(), calls.addressTaken().end())))
            callers_[target].push_back(user.block()->function());
    }

    std::unordered_map<const ir::Function*, std::vector<const ir::Function*>> callers_;
    mutable std::unordered_map<const ir::Function*, Functions> enclosing_;
};

class AddressFlow {
public:
    AddressFlow(const ir::Global& constant, const ProgramFacts& facts) : facts_(facts), pointsTo_(facts.pointsTo) {
        readers.constant = &constant;
    }

    // What one round passes over may count once more holders are known.
    bool staysInSight() {
        if (!track(readers.constant)) return false;
        for (size_t known = 0; known != knowledge();) {
            known = knowledge();
            derived_.clear();
            for (const ir::Symbol* symbol : tracked_) followSymbol(symbol);
            while (!pending_.empty()) {
                const Use use = pending_.back();
                pending_.pop_back();
                if (!follow(*use.user, use.operand)) return false;
            }
        }
        std::erase_if(readers.receivers, [&](const ir::Function* function) { return functions_[function].isNamer; });
        const auto returnsIt = [&](const ir::Function* namer) { return functions_[namer].returnsIt; };
        return !readers.namers.empty() && std::ranges::none_of(readers.namers, returnsIt);
    }

    ConstantReaders readers;

private:
    struct Part {
        bool isNamer = false;
        bool isReceiver = false;
        bool mayReturnToAll = false;  // it may get the address through a variable
        bool isCallback = false;
        bool returnsIt = false;
        std::vector<ir::Instruction*> calls;  // that pass it the address
    };

    size_t knowledge() const {
        return tracked_.size() + writtenFromAfar_.size() + functions_.size() + readers.namers.size();
    }

    bool track(const ir::Symbol* symbol) {
        if (!symbol || symbol->isPinned) return false;
        // A local is exported only for the debugger.
        if (symbol->linkage != ir::Linkage::Internal && !facts_.owners.contains(symbol)) return false;
        if (!isTracked_.insert(symbol).second) return true;
        tracked_.push_back(symbol);
        objects_.insert(pointsTo_.objectOf(symbol));
        if (symbol != readers.constant) holders_.insert(pointsTo_.objectOf(symbol));
        isExposed_ |= symbol->isExposed;
        const auto holders = facts_.firstHolders.find(symbol);
        return holders == facts_.firstHolders.end() ||
               std::ranges::all_of(holders->second, [&](const ir::Global* holder) { return track(holder); });
    }

    void followSymbol(const ir::Symbol* symbol) {
        const auto uses = facts_.uses.find(symbol);
        if (uses == facts_.uses.end()) return;
        const bool isBorrowed = facts_.formatterVariables.contains(symbol);
        const auto owner = facts_.owners.find(symbol);
        const bool isLocal = owner != facts_.owners.end();
        const bool lasts = isLocal ? outlastsNamer(symbol, owner->second) : !isBorrowed;
        // A local of a function that neither gets the address nor encloses a namer is never given it.
        if (isLocal && !lasts && !functions_.contains(owner->second)) return;
        for (const Use& use : uses->second) {
            pending_.push_back(use);
            const ir::Function* function = use.user->block()->function();
            if (lasts && !std::exchange(functions_[function].isNamer, true)) readers.namers.push_back(function);
            if (isBorrowed) lendTo(function);
        }
    }

    bool outlastsNamer(const ir::Symbol* local, const ir::Function* owner) const {
        return writtenFromAfar_.contains(local) &&
               std::ranges::any_of(readers.namers, [&](auto* namer) { return facts_.mayEnclose(owner, namer); });
    }

    Part& receive(const ir::Function* function) {
        Part& part = functions_[function];
        if (!std::exchange(part.isReceiver, true)) readers.receivers.push_back(function);
        return part;
    }

    void lendTo(const ir::Function* function) {
        if (!borrowers_.insert(function).second) return;
        for (const ir::Function* each : facts_.withLibraryCallers(function)) receive(each).mayReturnToAll = true;
    }

    // The program has an address as a number, or in bytes, only if its object is exposed.
    void derive(ir::Instruction* value) {
        if (!value) return;
        const bool isByte = value->width() == ir::Width::Byte;
        if (isByte && (!isExposed_ || isFormatting(*value))) return;
        if (!pointsTo_.sourcesOf(value).intersects(objects_)) return;
        if (!derived_.insert(value).second) return;
        for (ir::Instruction* user : value->users())
            for (size_t i = 0; i < user->operands().size(); ++i)
                if (user->operand(i).instruction() == value) pending_.push_back({user, i});
    }

    bool mayPointToHolder(ir::Value address) const { return pointsTo_.sourcesOf(address).intersects(holders_); }

    bool follow(ir::Instruction& user, size_t operand) {
        switch (user.op) {
        case ir::Op::Compare:
        case ir::Op::Branch:
        case ir::Op::Switch: return true;
        case ir::Op::Load:
            if (mayPointToHolder(user.operand(0))) derive(&user);
            return true;
        case ir::Op::Store:
        case ir::Op::Fill: return operand != 1 || hold(user);
        case ir::Op::Copy: return operand != 1 || !mayPointToHolder(user.operand(1)) || hold(user);
        case ir::Op::Assembly: return false;
        case ir::Op::Call:
            if (operand != 0) return pass(user, operand - 1);
            return !pointsTo_.sourcesOf(user.operand(0)).contains(pointsTo_.objectOf(readers.constant));
        case ir::Op::Return: {
            Part& function = functions_[user.block()->function()];
            function.returnsIt = true;
            for (ir::Instruction* call : function.calls) derive(call);
            if (function.mayReturnToAll)
                for (ir::Instruction* call : facts_.calls[user.block()->function()].callSites) derive(call);
            return true;
        }
        default: derive(&user); return true;
        }
    }

    bool hold(const ir::Instruction& write) {
        ir::Symbol* named = write.operand(0).symbol();
        if (named && named->asLocal()) return track(named);
        if (write.op == ir::Op::Store && write.isNumber && (!isExposed_ || isFormatting(write))) return true;
        const auto trackAfar = [&](const ir::Symbol* object) {
            writtenFromAfar_.insert(object);
            return track(object);
        };
        if (const ir::Symbol* object = objectAccessed(write, 0)) return trackAfar(object);
        return std::ranges::all_of(pointsTo_.targetsOf(write.operand(0)).members(),
                                   [&](int object) { return trackAfar(pointsTo_.symbolOf(object)); });
    }

    // A routine of the runtime keeps no address.
    bool pass(ir::Instruction& call, size_t argument) {
        const std::optional<std::vector<const ir::Function*>> targets = facts_.targetsOf(call);
        if (!targets) return false;
        for (const ir::Function* callee : *targets) {
            if (ir::isRuntimeRoutine(*callee)) {
                derive(&call);
                continue;
            }
            if (!callee->hasBody() || callee->isLeftAsWritten) return false;
            Part& function = receive(callee);
            if (!call.callee() && !std::exchange(function.isCallback, true)) readers.callbacks.push_back(callee->name);
            if (!std::ranges::count(function.calls, &call)) function.calls.push_back(&call);
            if (function.returnsIt) derive(&call);
            const std::vector<ir::Instruction*> parameters = ir::parametersOf(*callee);
            if (argument < parameters.size()) derive(parameters[argument]);
        }
        return true;
    }

    const ProgramFacts& facts_;
    const PointsTo& pointsTo_;
    std::vector<const ir::Symbol*> tracked_;  // the constant, and then the holders
    std::unordered_set<const ir::Symbol*> isTracked_;
    std::unordered_set<const ir::Symbol*> writtenFromAfar_;  // other than by name
    ObjectSet objects_;
    ObjectSet holders_;
    bool isExposed_ = false;  // one of them
    std::vector<Use> pending_;
    std::unordered_set<const ir::Instruction*> derived_;
    std::unordered_map<const ir::Function*, Part> functions_;
    Functions borrowers_;  // which name a variable of the formatter's
};

}  // namespace

std::vector<ConstantReaders> findConstantReaders(const ir::Module& program) {
    const ProgramFacts facts(program);
    std::vector<ConstantReaders> found;
    for (const ir::Global* global : program.globals()) {
        AddressFlow flow(*global, facts);
        if (global->liesWithConstants() && flow.staysInSight()) found.push_back(std::move(flow.readers));
    }
    return found;
}

}  // namespace elfc::systems
