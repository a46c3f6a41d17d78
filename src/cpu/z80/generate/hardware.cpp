// The Z80's ports and interrupts.
//
// The instructions of the intrinsics, and the entry of an interrupt handler.
#include "cpu/z80/descriptor.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using IntrinsicKind = ir::Intrinsic::Kind;

std::optional<codegen::Convention> conventionOf(ir::Intrinsic intrinsic) {
    const codegen::Bytes a{codegen::Byte::inUnit(codegen::accumulator)};
    codegen::Convention convention;
    switch (intrinsic.kind) {
    case IntrinsicKind::WidePortIn: convention.parameters = {codegen::bytesOfPair(bc)}; [[fallthrough]];
    case IntrinsicKind::PortIn:
    case IntrinsicKind::EnterCritical: convention.results = {a}; break;
    case IntrinsicKind::WidePortOut: convention.parameters = {codegen::bytesOfPair(bc), a}; break;
    case IntrinsicKind::PortOut:
    case IntrinsicKind::LeaveCritical: convention.parameters = {a}; break;
    case IntrinsicKind::WriteQ:
    case IntrinsicKind::ReadQ:
    case IntrinsicKind::ReadFlag: return std::nullopt;
    default: break;
    }
    return intrinsic.number > 0xFF ? std::nullopt : std::optional(convention);
}

std::vector<assemble::Item> codeOf(ir::Intrinsic intrinsic, object::Features features, assemble::List& list) {
    using enum Mnemonic;
    // A Z180's own ports answer only to a high byte of zero, and a program may move them to any low one.
    const bool isZ180 = features.has(z180);
    switch (intrinsic.kind) {
    case IntrinsicKind::PortIn: return {make(isZ180 ? In0 : In, Mode::A, memory(intrinsic.number))};
    case IntrinsicKind::PortOut: return {make(isZ180 ? Out0 : Out, memory(intrinsic.number), Mode::A)};
    case IntrinsicKind::WidePortIn: return {make(In, Mode::A, Mode::AtC)};
    case IntrinsicKind::WidePortOut: return {make(Out, Mode::AtC, Mode::A)};
    case IntrinsicKind::DisableInterrupts: return {make(Di)};
    case IntrinsicKind::EnableInterrupts: return {make(Ei)};
    case IntrinsicKind::EnterCritical: {
        // An NMOS Z80 reports that interrupts are off if one comes during `ld a,i`, so that answer is checked.
        const assemble::Label known{list.newLabel()};
        const assemble::Label done{list.newLabel()};
        return {make(Ld, Mode::A, Mode::I),
                make(Jp, Mode::IfPe, immediate(known.symbol)),
                make(Ld, Mode::A, Mode::I),
                known,
                make(Di),
                make(Ld, Mode::A, immediate(0)),
                make(Jp, Mode::IfPo, immediate(done.symbol)),
                make(Inc, Mode::A),
                done};
    }
    case IntrinsicKind::LeaveCritical: {
        const assemble::Label done{list.newLabel()};
        return {make(Or, Mode::A), branch(Mode::IfZ, done.symbol, 1), make(Ei), done};
    }
    default: return {make(Halt)};
    }
}

int addHandlerEntry(const codegen::HandlerEntry& entry, object::Features features, assemble::List& list) {
    using enum Mnemonic;
    using Role = ir::Hardware::Role;
    std::vector<assemble::Item> items;
    std::vector<assemble::Item> undoing;  // backwards
    int stack = 4;                        // two return addresses
    const auto keep = [&](Mode pair) {
        items.emplace_back(make(Push, pair));
        undoing.emplace_back(make(Pop, pair));
        stack += 2;
    };
    const auto both = [&](const assemble::Instruction& instruction) {
        items.emplace_back(instruction);
        undoing.emplace_back(instruction);
    };
    keep(Mode::Af);
    // The system keeps all other registers for a hook.
    if (entry.role != Role::Hook) {
        const codegen::UnitMask changes = entry.changes | (entry.memory.empty() ? 0 : codegen::pairMask(hl));
        for (codegen::Pair pair = bc; pair <= (features.has(reservedIy) ? ix : iy); ++pair)
            if (changes & codegen::pairMask(pair)) keep(modeOfPair(pair));
        if (entry.makesCalls && !features.has(reservedAlternates)) {
            both(make(Ex, Mode::Af, Mode::AlternateAf));
            both(make(Exx));
            for (const Mode pair : {Mode::Af, Mode::Bc, Mode::De, Mode::Hl}) keep(pair);
            both(make(Exx));
        }
    }
    for (const codegen::SharedMemory& area : entry.memory) {
        for (int offset = 0; offset < area.size; offset += 2) {
            const Operand place = memory(area.start.plus(offset));
            const bool isByte = offset + 1 == area.size;
            items.emplace_back(make(Ld, isByte ? Mode::A : Mode::Hl, place));
            undoing.emplace_back(make(Ld, place, isByte ? Mode::A : Mode::Hl));
            keep(isByte ? Mode::Af : Mode::Hl);
        }
    }
    items.emplace_back(make(Call, immediate(entry.body)));
    items.insert(items.end(), undoing.rbegin(), undoing.rend());
    if (entry.role == Role::Handler) items.emplace_back(make(Ei));
    items.emplace_back(make(entry.role == Role::Handler ? Reti : entry.role == Role::Hook ? Ret : Retn));
    list.units.push_back({entry.symbol, object::Binding::Exported, object::Section::Code, {}, std::move(items)});
    return stack;
}

}  // namespace elfc::z80
