// Offsets flow along the edges of the solved points-to graph, from the constant addresses in the program. Only copying
// a pointer and adding a constant to it keep its offset known.
#include "optimize/analysis/only_addresses.h"

#include <unordered_set>

#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// The locals that hold a parameter, or what is assigned to it later, and that nothing reaches in any other way. Beside
// `setjmp` they stay in memory.
std::unordered_set<const Symbol*> homesOfParameters(const Function& function) {
    std::unordered_set<const Symbol*> homes;
    if (!function.isLeftAsWritten || holdsAssembly(function)) return homes;
    for (const Instruction* store : instructionsOf(function, Op::Store))
        if (Symbol* home = store->operand(0).symbol(); home && home->asLocal() &&
                                                       store->block() == function.blocks()[0] &&
                                                       definedBy(Op::Parameter, store->operand(1)))
            homes.insert(home);
    for (const Block* block : function.blocks()) {
        for (const Instruction* at : *block) {
            for (size_t i = 0; i < at->operands().size(); ++i) {
                const bool isWholeWord = i == 0 && isLoadOrStore(at->op) && at->operand(0).isAddress() &&
                                         at->operand(0).offset() == 0 && bytesTouchedBy(*at) == bytesOf(Width::Word);
                if (!isWholeWord) homes.erase(at->operand(i).symbol());
            }
        }
    }
    return homes;
}

}  // namespace

OnlyAddresses::OnlyAddresses(const Module& module, const PointsTo& pointsTo)
    : pointsTo_(pointsTo), offsets_(pointsTo.nodes_.size()), addends_(pointsTo.nodes_.size()) {
    for (const Function* function : module.functions()) describe(*function);
    // Only an address with some unknown offset has an edge.
    for (int object = 0; object < std::ssize(pointsTo.symbols_); ++object)
        include(PointsTo::addressOf(object), anyOffset);
    // The system and devices write there too.
    for (const PointsTo::Cell& cell : pointsTo.memories_[PointsTo::outside].cells) include(cell.written, anyOffset);
    for (const auto& [value, node] : pointsTo.constantFlows_)
        include(node, value.isAddress() ? Offsets{Offsets::Count::One, static_cast<uint16_t>(value.bits()), false}
                                        : Offsets{Offsets::Count::None, 0, true});
    while (!pending_.empty()) {
        const int node = pending_.back();
        pending_.pop_back();
        for (const int next : pointsTo.nodes_[node].flowsTo) include(next, offsets_[node]);
    }
}

void OnlyAddresses::describe(const Function& function) {
    const bool hasUnseenCallers = !isPrivate(function) || isEnteredByRuntime(function) || function.mayInterrupt;
    const std::unordered_set<const Symbol*> homes = homesOfParameters(function);
    for (const Block* block : function.blocks()) {
        for (Instruction* at : *block) {
            const int node = pointsTo_.nodeOf(at);
            if (const std::optional<WithConstant> sum = withConstant(Op::Add, at); sum && sum->value.instruction())
                addends_[node] = static_cast<uint16_t>(sum->constant.bits());
            else if (at->op == Op::Load && !at->isVolatile)
                include(node, {Offsets::Count::None, 0, !homes.contains(at->operand(0).symbol())});
            else if (at->op == Op::Parameter ? hasUnseenCallers : at->op != Op::Phi && at->op != Op::Call)
                include(node, anyOffset);
        }
    }
}

void OnlyAddresses::include(int node, Offsets more) {
    Offsets joined = offsets_[node];
    joined.mayBeNull |= more.mayBeNull;
    const auto offset = static_cast<uint16_t>(more.only + addends_[node]);
    if (more.count == Offsets::Count::One && joined.count == Offsets::Count::None)
        joined = {Offsets::Count::One, offset, joined.mayBeNull};
    else if (more.count == Offsets::Count::Many || (more.count == Offsets::Count::One && offset != joined.only))
        joined = anyOffset;
    if (joined == offsets_[node]) return;
    offsets_[node] = joined;
    pending_.push_back(node);
}

std::optional<OnlyAddresses::Known> OnlyAddresses::of(Instruction* pointer) const {
    const int node = pointsTo_.nodeOf(pointer);
    const Offsets& offsets = offsets_[node];
    if (pointer->width() != Width::Word || offsets.count != Offsets::Count::One || pointsTo_.nodes_[node].kinds)
        return std::nullopt;
    const std::optional<int> object = pointsTo_.sourcesOf(pointer).onlyMember();
    Symbol* symbol = object ? pointsTo_.symbolOf(*object) : nullptr;
    // A function also stands for its block of variable arguments.
    if (!symbol || symbol->asFunction()) return std::nullopt;
    // Its pointers may reach the fixed addresses, and so 0.
    if (offsets.mayBeNull && symbol->isExposed) return std::nullopt;
    return Known{Value::address(symbol, offsets.only), offsets.mayBeNull};
}

}  // namespace elfc::optimize
