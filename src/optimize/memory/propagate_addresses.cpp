// Puts the address itself in place of a pointer that can hold only one. The members of a context struct then have fixed
// places, however it is handed round. A pointer that may also be null is replaced wherever it is only followed.
// A local that other functions reach so becomes a variable.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "optimize/analysis/aliases.h"
#include "optimize/analysis/only_addresses.h"
#include "optimize/analysis/static_locals.h"
#include "optimize/memory/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class AddressPropagation {
public:
    // Locals of up to `largestLeft` bytes stay in their frames.
    AddressPropagation(Module& module, const Context& context, const Aliases& aliases, int largestLeft)
        : module_(module),
          context_(context),
          known_(module, aliases.pointsTo),
          largestLeft_(largestLeft),
          statics_(module, aliases.graph, context.spareFrameBytes()) {}

    bool run() {
        findObservedValues();
        std::vector<Use> uses;
        for (Function* function : module_.functions())
            if (!function->isLeftAsWritten) findUses(*function, uses);
        std::unordered_set<const Function*> touched;
        for (const Use& use : uses) {
            if (!canName(*use.user->block()->function(), use.address.symbol())) continue;
            use.user->setOperand(use.operand, use.address);
            touched.insert(use.user->block()->function());
        }
        for (const auto& [local, variable] : moved_.symbols) touched.insert(statics_.ownerOf(local));
        for (Function* function : module_.functions())
            if (touched.contains(function)) replaceAddresses(*function, moved_);
        for (Function* function : module_.functions()) {
            if (!touched.contains(function)) continue;
            std::erase_if(function->locals, [&](const auto& local) { return moved_.symbols.contains(local.get()); });
            if (!function->isLeftAsWritten) context_.tidy(*function);
        }
        return !touched.empty();
    }

private:
    struct Use {
        Instruction* user;
        size_t operand;
        Value address;
    };

    // The value that an operand is handed on to, if that is all that its user does with it.
    Instruction* receiverOf(Instruction& user, size_t operand) {
        if (user.op == Op::Add || user.op == Op::Phi) return &user;
        const Function* callee = user.callee();
        if (!callee || !callee->hasBody() || !isFinal(*callee) || callee->isLeftAsWritten || !matchesCallee(user))
            return nullptr;
        const auto [parameters, isNew] = parameters_.try_emplace(callee);
        if (isNew) parameters->second = parametersOf(*callee);
        return parameters->second[operand - 1];
    }

    // A value is observed if the program may do more than follow it, so that null could show.
    void findObservedValues() {
        std::unordered_map<const Instruction*, std::vector<const Instruction*>> sources;
        std::vector<const Instruction*> pending;
        for (const Function* function : module_.functions()) {
            for (const Block* block : function->blocks()) {
                for (Instruction* user : *block) {
                    for (size_t i = addressCount(user->op); i < user->operands().size(); ++i) {
                        const Instruction* source = user->operand(i).instruction();
                        if (!source || source->width() != Width::Word) continue;
                        const Instruction* receiver = receiverOf(*user, i);
                        (receiver ? sources[receiver] : pending).push_back(source);
                    }
                }
            }
        }
        while (!pending.empty()) {
            const Instruction* value = pending.back();
            pending.pop_back();
            if (observed_.insert(value).second)
                pending.insert(pending.end(), sources[value].begin(), sources[value].end());
        }
    }

    bool isOnlyFollowed(Instruction& user, size_t operand) {
        if (operand < addressCount(user.op)) return true;
        const Instruction* receiver = receiverOf(user, operand);
        return receiver && !observed_.contains(receiver);
    }

    void findUses(const Function& function, std::vector<Use>& uses) {
        for (const Block* block : function.blocks()) {
            for (Instruction* user : *block) {
                for (size_t i = user->op == Op::Call ? 1 : 0; i < user->operands().size(); ++i) {
                    Instruction* pointer = user->operand(i).instruction();
                    const std::optional<OnlyAddresses::Known> known = pointer ? known_.of(pointer) : std::nullopt;
                    if (known && (!known->mayBeNull || isOnlyFollowed(*user, i)))
                        uses.push_back({user, i, known->address});
                }
            }
        }
    }

    bool canName(const Function& function, Symbol* object) {
        const Local* local = object->asLocal();
        if (!local || moved_.symbols.contains(local)) return true;
        if (statics_.ownerOf(local) == &function) return statics_.hasOneInstance(*local);
        Global* variable =
            context_.isWholeProgram && local->size > largestLeft_ ? statics_.makeVariable(*local) : nullptr;
        if (!variable) return false;
        moved_.symbols[local] = Value::address(variable);
        return true;
    }

    Module& module_;
    const Context& context_;
    const OnlyAddresses known_;
    const int largestLeft_;
    StaticLocals statics_;
    std::unordered_map<const Function*, std::vector<Instruction*>> parameters_;
    std::unordered_set<const Instruction*> observed_;
    CloneMap moved_;
};

}  // namespace

// Inlining may yet bring a small local into registers.
bool propagateAddresses(Module& module, const Context& context, const Aliases& aliases) {
    return AddressPropagation(module, context, aliases, largestScalarLocal).run();
}

bool propagateAllAddresses(Module& module, const Context& context, const Aliases& aliases) {
    return AddressPropagation(module, context, aliases, 0).run();
}

}  // namespace elfc::optimize
