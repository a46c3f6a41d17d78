// Builds the read and write summaries of functions, and compares regions by object, byte range and member. Summaries
// grow from callees to callers, round each cycle until they stop. Foreign code does what all the functions open to it
// do, so the whole is repeated until that stops growing too.
#include "optimize/analysis/aliases.h"

#include <algorithm>

#include "ir/edit.h"
#include "ir/intrinsic.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "ir/stacks.h"

namespace elfc::optimize {

using namespace ir;

namespace {

Region regionAt(Value address, int size, const ObjectSet& objects) {
    Region region{address, 0, size, {}, &objects};
    while (const std::optional<WithConstant> sum = withConstant(Op::Add, region.base)) {
        region.base = sum->value;
        region.offset = static_cast<int16_t>(region.offset + sum->constant.offset());
    }
    if (region.base.isAddress()) {
        region.offset += region.base.offset();
        region.base = Value::address(region.base.symbol());
    }
    return region;
}

bool mayOverlap(const Region& a, const Region& b) {
    if (a.base == b.base && a.size && b.size) return a.distanceTo(b) < a.size && b.distanceTo(a) < b.size;
    return !a.member.isApartFrom(b.member);
}

bool isOwnLocal(Value address) { return address.isAddress() && address.symbol()->asLocal(); }

}  // namespace

bool hasCycle(const Function& function) {
    std::vector<bool> isSeen(function.blockIdLimit());
    return std::ranges::any_of(reversePostorder(function), [&](const Block* block) {
        isSeen[block->id()] = true;
        return std::ranges::any_of(block->successors(), [&](const Block* next) { return isSeen[next->id()]; });
    });
}

bool Aliases::Effects::add(const Effects& other) {
    const bool readsMore = reads.add(other.reads);
    const bool writesMore = writes.add(other.writes);
    const bool becomesNeeded = other.mustRun && !mustRun;
    mustRun |= other.mustRun;
    return readsMore || writesMore || becomesNeeded;
}

Aliases::Aliases(const Module& module) : graph(module), pointsTo(module, graph) {
    anything_ = {pointsTo.everything(), pointsTo.everything(), true};
    runtime_ = {pointsTo.escaped(), pointsTo.escaped(), true};
    runtime_.reads.insert(PointsTo::outside);
    runtime_.writes.insert(PointsTo::outside);
    // After a longjmp, the caller of setjmp may look at any variable.
    for (const auto& symbol : module.symbols())
        if (symbol->asFunction() && symbol->asFunction()->returnsTwice) runtime_.reads = anything_.reads;
    foreign_ = runtime_;

    for (const Function* function : module.functions()) describe(*function);
    // What foreign code does depends on the functions that it can call, and the reverse.
    for (bool changed = true; changed;) {
        for (const std::vector<Function*>& component : graph.bottomUp()) {
            for (bool grew = true; grew;) {
                grew = false;
                effectsByTargets_.clear();
                for (const Function* function : component) grew |= summarize(*function) && graph[function].isRecursive;
            }
        }
        changed = false;
        for (const Function* function : graph.addressTaken())
            if (function->hasBody() && pointsTo.escaped().contains(pointsTo.objectOf(function)))
                changed |= foreign_.add(summaries_[function]);
        for (const Function* function : graph.openToForeignCode())
            if (!isPrivate(*function)) changed |= foreign_.add(summaries_[function]);
        // While one task waits in foreign code, any other may go on.
        if (stacksOf(module) == Stacks::Switched)
            changed |= foreign_.add(summaries_[module.find("__start")->asFunction()]);
    }
}

void Aliases::describe(const Function& function) {
    std::vector<Effects>& table = effects_[&function];
    table.resize(function.instructionIdLimit());
    Effects& summary = summaries_[&function];
    // An empty loop of the user's may be a delay.
    summary.mustRun = graph[&function].isRecursive || (function.libraryName.empty() && hasCycle(function)) ||
                      instructionsOf(function, Op::Return).empty();
    for (const Block* block : function.blocks()) {
        for (const Instruction* at = block->first(); at; at = at->next()) {
            if (!isAccess(at->op)) continue;
            Effects& effects = table[at->id()];
            if (at->op == Op::Load || at->op == Op::Copy) {
                const Value source = at->operand(at->op == Op::Copy ? 1 : 0);
                effects.reads = pointsTo.targetsOf(source);
                if (!isOwnLocal(source)) summary.reads.add(effects.reads);
            }
            if (at->op != Op::Load) {
                effects.writes = pointsTo.targetsOf(at->operand(0));
                if (!isOwnLocal(at->operand(0))) summary.writes.add(effects.writes);
            }
        }
    }
}

bool Aliases::summarize(const Function& function) {
    std::vector<Effects>& table = effects_[&function];
    Effects& summary = summaries_[&function];
    bool grew = false;
    for (const Block* block : function.blocks()) {
        for (const Instruction* at = block->first(); at; at = at->next()) {
            // A volatile access may wait for an interrupt routine, or switch banks.
            if (at->op == Op::Assembly || at->isVolatile)
                table[at->id()].add(foreign_);
            else if (at->op == Op::Call)
                table[at->id()] = effectsOfCall(*at);
            else
                continue;
            grew |= summary.add(table[at->id()]);
        }
    }
    return grew;
}

const Aliases::Effects& Aliases::effectsOfCall(const Instruction& call) {
    const auto mayBePointer = [](Value argument) { return argument.width() == Width::Word; };
    const bool passesPointer = std::ranges::any_of(call.operands().subspan(1), mayBePointer);
    const std::vector<Function*>& possible = graph.targetsOf(call);
    const std::vector<int> objects = pointsTo.targetsOf(call.operand(0)).members();
    const auto [entry, isNew] = effectsByTargets_.try_emplace({&possible, objects, passesPointer});
    Effects& effects = entry->second;
    if (!isNew) return effects;
    for (const int object : objects) {
        const Function* target = pointsTo.symbolOf(object) ? pointsTo.symbolOf(object)->asFunction() : nullptr;
        if (target && std::ranges::find(possible, target) == possible.end()) continue;
        if (target && target->hasBody()) effects.add(summaries_.at(target));
        if (target && isRuntimeRoutine(*target)) {
            if (intrinsicOf(*target)) effects.add(foreign_);  // like a volatile access
            if (passesPointer) effects.add(runtime_);
            effects.mustRun = true;
        } else if (!target || !isFinal(*target)) {
            effects.add(foreign_);
        }
    }
    return effects;
}

const Aliases::Effects& Aliases::effectsOf(const Instruction& instruction) const {
    const std::vector<Effects>& table = effects_.at(instruction.block()->function());
    return static_cast<size_t>(instruction.id()) < table.size() ? table[instruction.id()] : anything_;
}

Region Aliases::regionOf(const Instruction& access) const {
    const Effects& effects = effectsOf(access);
    Region region =
        regionAt(access.operand(0), bytesTouchedBy(access), access.op == Op::Load ? effects.reads : effects.writes);
    region.member = access.member;
    return region;
}

bool Aliases::mayRead(const Instruction& instruction, const Region& region) const {
    if (!touchesMemory(instruction.op)) return false;
    const ObjectSet& reads = effectsOf(instruction).reads;
    if (!reads.intersects(*region.objects)) return false;
    if (instruction.isVolatile) return true;
    if (instruction.op == Op::Copy)
        return mayOverlap(regionAt(instruction.operand(1), bytesTouchedBy(instruction), reads), region);
    return instruction.op != Op::Load || mayOverlap(regionOf(instruction), region);
}

bool Aliases::mayWrite(const Instruction& instruction, const Region& region) const {
    if (!touchesMemory(instruction.op) || !effectsOf(instruction).writes.intersects(*region.objects)) return false;
    return instruction.isVolatile || runsCode(instruction.op) || mayOverlap(regionOf(instruction), region);
}

}  // namespace elfc::optimize
