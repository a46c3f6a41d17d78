// Follows all that is computed from a constant's address, into callees and back.
#include "systems/constant_readers.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "ir/edit.h"

namespace elfc::systems {
namespace {

using OperandUse = std::pair<const ir::Instruction*, size_t>;

class AddressFlow {
public:
    AddressFlow(const ir::Global& constant, std::vector<OperandUse> uses) : pending_(std::move(uses)) {
        readers.constant = &constant;
        for (const OperandUse& use : pending_)
            if (namers_.insert(use.first->block()->function()).second)
                readers.namers.push_back(use.first->block()->function());
    }

    bool staysInSight() {
        while (!pending_.empty()) {
            const auto [user, operand] = pending_.back();
            pending_.pop_back();
            if (!follow(*user, operand)) return false;
        }
        return true;
    }

    ConstantReaders readers;

private:
    struct Receiver {
        std::vector<const ir::Instruction*> calls;  // that pass it the address
        bool returnsIt = false;
    };

    void derive(const ir::Instruction* value) {
        if (!value || !derived_.insert(value).second) return;
        for (const ir::Instruction* user : value->users())
            for (size_t i = 0; i < user->operands().size(); ++i)
                if (user->operand(i).instruction() == value) pending_.emplace_back(user, i);
    }

    bool follow(const ir::Instruction& user, size_t operand) {
        switch (user.op) {
        case ir::Op::Load:
        case ir::Op::Compare:
        case ir::Op::Branch:
        case ir::Op::Switch: return true;
        case ir::Op::Store: return operand == 0;
        case ir::Op::Copy: return true;
        case ir::Op::Fill: return operand != 1;
        case ir::Op::Assembly: return false;
        case ir::Op::Call: return operand != 0 && pass(user, operand - 1);
        case ir::Op::Return: return giveBack(*user.block()->function());
        default: derive(&user); return true;
        }
    }

    bool pass(const ir::Instruction& call, size_t argument) {
        const ir::Function* callee = call.callee();
        if (!callee || !callee->hasBody() || callee->keepsItsShape) return false;
        const auto [entry, isNew] = receivers_.try_emplace(callee);
        if (isNew && !namers_.contains(callee)) readers.receivers.push_back(callee);
        entry->second.calls.push_back(&call);
        if (entry->second.returnsIt) derive(&call);
        const std::vector<ir::Instruction*> parameters = ir::parametersOf(*callee);
        if (argument < parameters.size()) derive(parameters[argument]);
        return true;
    }

    bool giveBack(const ir::Function& function) {
        if (namers_.contains(&function)) return false;
        Receiver& receiver = receivers_[&function];
        receiver.returnsIt = true;
        for (const ir::Instruction* call : receiver.calls) derive(call);
        return true;
    }

    std::vector<OperandUse> pending_;
    std::unordered_set<const ir::Function*> namers_;
    std::unordered_set<const ir::Instruction*> derived_;
    std::unordered_map<const ir::Function*, Receiver> receivers_;
};

}  // namespace

std::vector<ConstantReaders> findConstantReaders(const ir::Module& program) {
    std::unordered_map<const ir::Symbol*, std::vector<OperandUse>> uses;
    for (const ir::Function* function : program.functions())
        for (const ir::Block* block : function->blocks())
            for (const ir::Instruction* user : *block)
                for (size_t i = 0; i < user->operands().size(); ++i)
                    if (const ir::Symbol* symbol = user->operand(i).symbol()) uses[symbol].emplace_back(user, i);
    for (ir::Global* holder : program.globals())
        ir::forEachAddress(*holder, [&](ir::Value address) { uses.erase(address.symbol()); });

    std::vector<ConstantReaders> found;
    for (const ir::Global* global : program.globals()) {
        if (!global->isConstant || global->isPinned || !uses.contains(global)) continue;
        AddressFlow flow(*global, std::move(uses.at(global)));
        if (flow.staysInSight()) found.push_back(std::move(flow.readers));
    }
    return found;
}

}  // namespace elfc::systems
