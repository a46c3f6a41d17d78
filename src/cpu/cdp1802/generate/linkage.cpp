#include "cpu/cdp1802/generate/linkage.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "codegen/machine/weights.h"
#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/registers.h"
#include "object/image.h"

namespace elfc::cdp1802 {

using assemble::Item;
using assemble::Label;
using assemble::Value;
using codegen::SymbolId;

namespace {

// More would be hard to keep in one page. Further calls go through SCRT, which the emitter always allows for.
constexpr size_t mostTokens = 48;

}  // namespace

assemble::Instruction jumpTo(Opcode opcode, SymbolId target, codegen::Weight weight) {
    return branch(opcode, target, static_cast<float>(codegen::executionsAt(weight)));
}

assemble::Instruction farBranch(Opcode opcode, SymbolId target, object::Features features) {
    return features.has(pixie) ? jumpTo(opcode, target, 0) : make(opcode + shortToLong, target);
}

Linkage::Linkage(object::Features features) : usesScal_(features.has(extended)) {}

void Linkage::callWithToken(SymbolId function, codegen::Weight weight, assemble::List& list, std::vector<Item>& items) {
    if (usesScal_) return items.push_back(make(Opcode::Scal + registerOf(linkPair), function));
    Callers& callers = callers_[function];
    if (callers.waysBack.size() == mostTokens) return callByScrt(function, items);
    if (!callers.tokenEntry)
        callers.tokenEntry = list.symbol(list.nameOf(function) + std::string(object::secondEntrySuffix));
    const WayBack back{list.newLabel(), list.newLabel(), weight};
    callers.waysBack.push_back(back);
    items.insert(items.end(), {make(Opcode::Ldi, Value(back.token).low()),
                               jumpTo(Opcode::Br, *callers.tokenEntry, weight), Label{back.target}});
}

void Linkage::callByScrt(SymbolId function, std::vector<Item>& items) {
    callers_[function].useScrt = true;
    items.insert(items.end(), {make(Opcode::Sep + scrtCall), assemble::Word{function, true}});
}

SymbolId Linkage::pointerCaller(assemble::List& list) {
    if (!pointerCaller_) pointerCaller_ = list.symbol("__call_pointer");
    return *pointerCaller_;
}

void Linkage::addEntryAndExit(codegen::CompiledFunction& function, assemble::List& list) {
    const Callers& callers = callers_[function.unit.symbol];
    const bool hasScrtEntry = callers.useScrt || function.isAddressTaken || callers.waysBack.empty();
    const bool savesLink = hasScrtEntry && function.exit && (function.changes & codegen::pairMask(linkPair));
    const int link = registerOf(linkPair);
    const int stack = registerOf(stackPair);
    std::vector<Item> entry;
    std::vector<Item> exit;
    if (savesLink) entry = {make(Opcode::Ghi + link), make(Opcode::Stxd), make(Opcode::Glo + link), make(Opcode::Stxd)};
    if (callers.tokenEntry) {
        const SymbolId scrtToken = list.newLabel();
        if (hasScrtEntry) entry.emplace_back(make(Opcode::Ldi, Value(scrtToken).low()));
        entry.insert(entry.end(), {Label{*callers.tokenEntry}, make(Opcode::Stxd)});
        exit = {make(Opcode::Inc + stack), make(Opcode::Ldn + stack), assemble::BeginPageRun{},
                make(Opcode::Plo + programCounter)};
        for (const WayBack& back : callers.waysBack)
            exit.insert(exit.end(), {Label{back.token}, jumpTo(Opcode::Br, back.target, back.weight)});
        if (hasScrtEntry) exit.emplace_back(Label{scrtToken});
    }
    if (savesLink) {
        exit.insert(exit.end(), {make(Opcode::Inc + stack), make(Opcode::Lda + stack), make(Opcode::Plo + link),
                                 make(Opcode::Ldn + stack), make(Opcode::Phi + link)});
    }
    if (hasScrtEntry) exit.emplace_back(make(Opcode::Sep + scrtReturn));
    if (callers.tokenEntry) exit.emplace_back(assemble::EndPageRun{});

    function.surround(entry, exit);
    // A function that never returns has tokens only if it was called before that was known.
    std::vector<Item>& items = function.unit.items;
    if (!function.exit && callers.tokenEntry) items.insert(items.end(), exit.begin(), exit.end());
}

// X is 2 at both ends.
void Linkage::addExtendedEntryAndExit(codegen::CompiledFunction& function) {
    const int link = registerOf(linkPair);
    std::vector<Item> entry;
    std::vector<Item> exit;
    if (function.exit && (function.changes & codegen::pairMask(linkPair))) {
        entry = {make(Opcode::Rsxd + link)};
        exit = {make(Opcode::Irx), make(Opcode::Rlxa + link), make(Opcode::Dec + registerOf(stackPair))};
    }
    exit.emplace_back(make(function.isForeignEntry ? Opcode::Sep + scrtReturn : Opcode::Sret + link));
    function.surround(entry, exit);
}

void Linkage::finish(std::span<codegen::CompiledFunction> functions, assemble::List& list) {
    for (codegen::CompiledFunction& function : functions) {
        usesScal_ ? addExtendedEntryAndExit(function) : addEntryAndExit(function, list);
        list.units.push_back(std::move(function.unit));
    }
    if (!pointerCaller_) return;
    // `sret` jumps to the address in a register, and then pops that register.
    const assemble::Instruction makeRoom = make(Opcode::Dec + registerOf(stackPair));
    std::vector<Item> jump = usesScal_
                                 ? std::vector<Item>{makeRoom, makeRoom, make(Opcode::Sret + registerOf(leafPair))}
                                 : jumpThroughLeafPair(list);
    assemble::Unit& unit = list.units.emplace_back();
    unit.symbol = *pointerCaller_;
    unit.items = std::move(jump);
}

// R3 cannot be loaded while it is the program counter.
std::vector<Item> jumpThroughLeafPair(assemble::List& list) {
    const int detour = registerOf(detourPair);
    const int callee = registerOf(leafPair);
    const Value onDetour(list.newLabel());
    return {make(Opcode::Ldi, onDetour.high()), make(Opcode::Phi + detour),         make(Opcode::Ldi, onDetour.low()),
            make(Opcode::Plo + detour),         make(Opcode::Sep + detour),         Label{onDetour.symbol},
            make(Opcode::Ghi + callee),         make(Opcode::Phi + programCounter), make(Opcode::Glo + callee),
            make(Opcode::Plo + programCounter), make(Opcode::Sep + programCounter)};
}

}  // namespace elfc::cdp1802
