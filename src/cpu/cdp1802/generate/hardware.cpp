// The instructions of the intrinsics, and the entry of an interrupt handler.
#include "cpu/cdp1802/generate/hardware.h"

#include <utility>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using IntrinsicKind = ir::Intrinsic::Kind;

std::optional<codegen::Convention> conventionOf(ir::Intrinsic intrinsic) {
    constexpr int ports = 7;
    constexpr int flags = 4;
    const IntrinsicKind kind = intrinsic.kind;
    const int limit = kind <= IntrinsicKind::PortOut ? ports : kind == IntrinsicKind::ReadFlag ? flags : 0;
    if (kind == IntrinsicKind::WidePortIn || kind == IntrinsicKind::WidePortOut ||
        (limit != 0 && (intrinsic.number < 1 || intrinsic.number > limit)))
        return std::nullopt;
    const codegen::Bytes d{codegen::Byte::inUnit(codegen::accumulator)};
    codegen::Convention convention;
    if (kind == IntrinsicKind::PortOut || kind == IntrinsicKind::LeaveCritical || kind == IntrinsicKind::WriteQ) {
        convention.parameters = {d};
    } else if (kind < IntrinsicKind::DisableInterrupts || kind > IntrinsicKind::WaitForInterrupt) {
        convention.results = {d};
    }
    return convention;
}

// Empty if it needs none, or cannot do without: only `lsie` reads IE.
static std::vector<assemble::Item> withoutLongSkips(ir::Intrinsic intrinsic, assemble::List& list) {
    using enum Opcode;
    const assemble::BeginPageRun begin;
    const assemble::EndPageRun end;
    const assemble::Label target{list.newLabel()};
    if (intrinsic.kind == IntrinsicKind::WriteQ)
        return {begin, make(Bz, target.symbol), make(Seq), assemble::Byte{static_cast<int>(Skp)}, target, make(Req),
                end};
    if (intrinsic.kind != IntrinsicKind::ReadQ && intrinsic.kind != IntrinsicKind::ReadFlag) return {};
    const Opcode test = intrinsic.kind == IntrinsicKind::ReadQ ? Bq : B1 + (intrinsic.number - 1);
    // The `sex` only keeps the label inside the run.
    return {begin, make(Ldi, 1), make(test, target.symbol), make(Ldi, 0), target, make(Sex + registerOf(stackPair)),
            end};
}

std::vector<assemble::Item> codeOf(ir::Intrinsic intrinsic, assemble::List& list, object::Features features) {
    using enum Opcode;
    const int stack = registerOf(stackPair);
    // With X = P, `dis` and `ret` take the new X and P from the byte after them.
    const assemble::Instruction inlineOperand = make(Sex + programCounter);
    const assemble::Byte usualRegisters{stack << 4 | programCounter};
    if (features.has(pixie))
        if (auto code = withoutLongSkips(intrinsic, list); !code.empty()) return code;
    switch (intrinsic.kind) {
    case IntrinsicKind::PortIn: return {make(Inp + intrinsic.number)};
    case IntrinsicKind::PortOut: return {make(Str + stack), make(Out + intrinsic.number), make(Dec + stack)};
    case IntrinsicKind::DisableInterrupts: return {inlineOperand, make(Dis), usualRegisters};
    case IntrinsicKind::EnableInterrupts: return {inlineOperand, make(Ret), usualRegisters};
    case IntrinsicKind::EnterCritical:
        return {make(Ldi, 1), make(Lsie), make(Ldi, 0), inlineOperand, make(Dis), usualRegisters};
    case IntrinsicKind::LeaveCritical: return {inlineOperand, make(Lsz), make(Ret), usualRegisters, make(Sex + stack)};
    case IntrinsicKind::WriteQ:  // `skp` steps over `req`
        return {make(Lsz), make(Seq), assemble::Byte{static_cast<int>(Skp)}, make(Req)};
    case IntrinsicKind::ReadQ: return {make(Ldi, 1), make(Lsq), make(Ldi, 0)};
    case IntrinsicKind::ReadFlag: {
        const assemble::Label isSet{list.newLabel()};
        return {assemble::BeginPageRun{},
                make(B1 + (intrinsic.number - 1), isSet.symbol),
                make(Ldi, 0),
                make(Lskp),
                isSet,
                make(Ldi, 1),
                assemble::EndPageRun{}};
    }
    default: return {make(Idl)};
    }
}

// R1 is the program counter and X is 2. The interrupt may have come inside SCRT, or while the page register was lost.
// A hook is part of a system's chain, whose head has saved T, D and DF, and whose end restores them.
int addHandlerEntry(const codegen::HandlerEntry& entry, Linkage& linkage, const codegen::Surroundings& surroundings) {
    using enum Opcode;
    constexpr int interruptCounter = 1;
    constexpr codegen::Weight callWeight = 1;
    assemble::List& list = surroundings.list;
    const int stack = registerOf(stackPair);
    const int page = registerOf(pagePair);
    const assemble::Label leave{list.newLabel()};
    const bool isHook = entry.role == ir::Hardware::Role::Hook;
    std::vector<assemble::Item> items{assemble::Label{entry.symbol}, make(Sex + stack)};
    std::vector<assemble::Item> undoing{make(Dec + stack)};  // backwards
    if (!isHook) {
        // Leaving by the instruction before the entry sets R1 for the next interrupt.
        items = {leave, make(Ret), assemble::Label{entry.symbol}};
        items.insert(items.end(),
                     {make(Dec + stack), make(Sav), make(Dec + stack), make(Stxd), make(Shlc), make(Stxd)});
        undoing = {make(Ldxa), make(Shr), make(Ldxa)};
    }
    int stackBytes = 6;
    const auto keep = [&](int number, bool isHigh) {
        items.insert(items.end(), {make((isHigh ? Ghi : Glo) + number), make(Stxd)});
        undoing.insert(undoing.end(), {make((isHigh ? Phi : Plo) + number), make(Ldxa)});
        ++stackBytes;
    };
    const auto setUp = [](std::vector<assemble::Item>& code, int number, assemble::Value value) {
        code.insert(code.end(),
                    {make(Ldi, value.high()), make(Phi + number), make(Ldi, value.low()), make(Plo + number)});
    };
    const auto take = [&](int number, assemble::Value value) {
        keep(number, true);
        keep(number, false);
        setUp(items, number, value);
    };

    codegen::UnitMask changes = entry.changes | codegen::unitMask(spareUnit);
    if (entry.makesCalls) changes |= codegen::pairMask(linkPair);
    if (surroundings.page || !entry.memory.empty()) changes |= codegen::pairMask(pagePair);
    for (codegen::Unit unit = codegen::lowOf(linkPair); unit < codegen::unitLimit; ++unit)
        if (changes & codegen::unitMask(unit)) keep(registerOf(codegen::pairOf(unit)), unit % 2 != 0);
    if (entry.makesCalls) {
        take(scrtCall, list.symbol("__scrt_call"));
        take(scrtReturn, list.symbol("__scrt_return"));
    }
    const assemble::Label call{list.newLabel()};
    take(programCounter, call.symbol);
    for (const codegen::SharedMemory& area : entry.memory) {
        setUp(items, page, area.start);
        for (int i = 0; i < area.size; ++i) {
            items.insert(items.end(), {make(Lda + page), make(Stxd)});
            if (i > 0) undoing.emplace_back(make(Dec + page));
            undoing.insert(undoing.end(), {make(Str + page), make(Ldxa)});
        }
        std::vector<assemble::Item> last;
        setUp(last, page, area.start.plus(area.size - 1));
        undoing.insert(undoing.end(), last.rbegin(), last.rend());
        stackBytes += area.size;
    }
    if (surroundings.page)
        items.insert(items.end(), {make(Ldi, assemble::Value(*surroundings.page).high()), make(Phi + page)});
    items.insert(items.end(), {make(Sep + programCounter), make(Sex + stack), make(Irx)});
    items.insert(items.end(), undoing.rbegin(), undoing.rend());
    items.insert(items.end(), {jumpTo(Br, isHook ? list.symbol("__next_handler") : leave.symbol, callWeight), call});
    linkage.callWithToken(entry.body, callWeight, list, items);
    items.emplace_back(make(Sep + interruptCounter));
    list.units.push_back({entry.symbol, object::Binding::Exported, object::Section::Code, {}, std::move(items)});
    return stackBytes;
}

}  // namespace elfc::cdp1802
