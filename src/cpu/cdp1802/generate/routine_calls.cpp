// Generated code cannot pass a value in R7, its page register, or in DF, and it takes only one result. For these a
// stub stands between it and the routine, and uses registers that the routine leaves free.
#include "cpu/cdp1802/generate/routine_calls.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/registers.h"
#include "support/diagnostics.h"

namespace elfc::cdp1802 {
namespace {

class RoutineStub {
public:
    RoutineStub(const codegen::Convention& routine, std::span<const ir::Routine::Member> members)
        : routine_(routine), members_(members), call_{routine, {}} {}

    codegen::RoutineCall build(assemble::Value entry) {
        const bool hasPrologue = !members_.empty() || has(routine_.parameters, isOutOfReach);
        const bool hasEpilogue = !members_.empty() || has(routine_.results, isOutOfReach);
        check(hasPrologue || hasEpilogue);
        if (hasPrologue) passArguments();
        if (hasEpilogue) {
            add(Opcode::Sep + scrtCall);
            call_.stub.emplace_back(assemble::Word{entry, true});
            call_.convention.stack += 4;  // the link, and the address of the members
            members_.empty() ? returnResult() : storeResults();
            add(Opcode::Sep + scrtReturn);
        } else if (hasPrologue) {
            if (has(routine_.parameters, isD)) put(spare());  // as SCRT does, and MBIOS expects
            call_.stub.emplace_back(branch(Opcode::Br, entry, 1));
        }
        return std::move(call_);
    }

private:
    using Byte = codegen::Byte;
    using Values = std::vector<codegen::Bytes>;

    static constexpr int freeRegisters[] = {15, 10, 12, 13, 8, 9, 11};

    static Byte spare() { return Byte::inUnit(spareUnit); }
    static bool isD(Byte byte) { return byte.isUnit(codegen::accumulator); }
    static bool isDf(Byte byte) { return byte == codegen::carryFlag(); }
    static bool isOutOfReach(Byte byte) { return isDf(byte) || (byte.mask() & codegen::pairMask(pagePair)); }

    static bool has(const Values& values, bool (*isWanted)(Byte)) {
        return std::ranges::any_of(values, [&](const auto& value) { return std::ranges::any_of(value, isWanted); });
    }

    static codegen::UnitMask unitsOf(const Values& values) {
        codegen::UnitMask units = 0;
        for (const codegen::Bytes& value : values) units |= codegen::unitsOf(value);
        return units;
    }

    static void refuseRepeats(const Values& values) {
        codegen::Bytes all;
        for (const codegen::Bytes& value : values) all.insert(all.end(), value.begin(), value.end());
        if (std::ranges::any_of(all, [&](Byte byte) { return std::ranges::count(all, byte) > 1; }))
            throw BuildError("has two values in one register");
        if (std::ranges::any_of(values, &codegen::Bytes::empty)) throw BuildError("has a value in no register");
    }

    [[noreturn]] static void refuseForRoom() { throw BuildError("leaves too few registers free for its call"); }

    static Byte takeFreeByte(codegen::UnitMask& taken) {
        for (const int number : freeRegisters) {
            for (const Byte byte : codegen::bytesOfPair(pairOfRegister(number))) {
                if (taken & byte.mask()) continue;
                taken |= byte.mask();
                return byte;
            }
        }
        refuseForRoom();
    }

    void check(bool needsStub) const {
        refuseRepeats(routine_.parameters);
        refuseRepeats(routine_.results);
        const codegen::UnitMask values = unitsOf(routine_.parameters) | unitsOf(routine_.results);
        if (values & (codegen::pairMask(linkPair) | codegen::pairMask(codegen::pairOf(spareUnit))))
            throw BuildError("cannot have a value in R6 or RE, which calls use");
        if (routine_.changes & codegen::unitMask(codegen::otherHalf(spareUnit)))
            throw BuildError("cannot change RE.1, which is the system's; write 're.0'");
        const codegen::UnitMask lostToSep = codegen::unitMask(codegen::accumulator) | codegen::pairMask(leafPair);
        if (routine_.kind == codegen::CallKind::LeafRoutine && (needsStub || (values & lostToSep)))
            throw BuildError("has 'call sep', and so at most one result, and no value in D, DF, R7 or RF");
    }

    void add(Opcode opcode) { call_.stub.emplace_back(make(opcode)); }

    void get(Byte byte) {
        if (!isDf(byte)) return add((byte.unit() % 2 ? Opcode::Ghi : Opcode::Glo) + numberOf(byte));
        call_.stub.emplace_back(make(Opcode::Ldi, 0));
        add(Opcode::Shlc);
    }

    void put(Byte byte) {
        call_.convention.changes |= byte.mask();
        if (!isDf(byte)) return add((byte.unit() % 2 ? Opcode::Phi : Opcode::Plo) + numberOf(byte));
        call_.stub.emplace_back(make(Opcode::Adi, 0xff));
    }

    static int numberOf(Byte byte) { return registerOf(codegen::pairOf(byte.unit())); }

    void passArguments() {
        Values& parameters = call_.convention.parameters;
        codegen::UnitMask taken = unitsOf(parameters);
        std::optional<Byte> forD;
        for (codegen::Bytes& value : parameters) {
            for (Byte& place : value) {
                if (isD(place)) forD = place = takeFreeByte(taken);
                if (!isOutOfReach(place)) continue;
                const Byte wanted = std::exchange(place, takeFreeByte(taken));
                get(place);
                put(wanted);
            }
        }
        if (!members_.empty()) {
            const codegen::Bytes address{takeFreeByte(taken), takeFreeByte(taken)};
            parameters.insert(parameters.begin(), address);
            for (const Byte half : {address[1], address[0]}) {
                get(half);
                add(Opcode::Stxd);
            }
        }
        if (forD) get(*forD);
    }

    void returnResult() {
        codegen::Bytes& result = call_.convention.results.front();
        codegen::UnitMask taken = codegen::unitsOf(result);
        for (Byte& place : result)
            if (isD(place)) put(place = takeFreeByte(taken));
        for (Byte& place : result) {
            if (!isOutOfReach(place)) continue;
            get(place);
            put(place = takeFreeByte(taken));
        }
    }

    // Of the registers that hold no result, one that the routine changes anyway costs the caller nothing.
    int choosePointer() const {
        for (const codegen::UnitMask wanted : {routine_.changes, ~codegen::UnitMask{0}}) {
            for (const int number : freeRegisters) {
                const codegen::UnitMask units = codegen::pairMask(pairOfRegister(number));
                if ((units & wanted) == units && !(units & unitsOf(routine_.results))) return number;
            }
        }
        refuseForRoom();
    }

    void storeResults() {
        const int pointer = choosePointer();
        const codegen::Bytes halves = codegen::bytesOfPair(pairOfRegister(pointer));
        if (has(routine_.results, isD)) put(spare());
        add(Opcode::Irx);
        add(Opcode::Ldxa);
        put(halves[0]);
        add(Opcode::Ldx);
        put(halves[1]);
        int offset = 0;
        for (size_t i = 0; i < members_.size(); ++i) {
            const codegen::Bytes& value = routine_.results[i];
            for (int k = 0; k < members_[i].size; ++k) {
                for (; offset < members_[i].offset + k; ++offset) add(Opcode::Inc + pointer);
                if (k < std::ssize(value)) get(isD(value[k]) ? spare() : value[k]);
                if (k == std::ssize(value)) call_.stub.emplace_back(make(Opcode::Ldi, 0));
                add(Opcode::Str + pointer);
            }
        }
        call_.convention.results.clear();
    }

    const codegen::Convention& routine_;
    const std::span<const ir::Routine::Member> members_;
    codegen::RoutineCall call_;
};

}  // namespace

codegen::RoutineCall callRoutine(const codegen::Convention& routine, assemble::Value entry,
                                 std::span<const ir::Routine::Member> members) {
    return RoutineStub(routine, members).build(entry);
}

}  // namespace elfc::cdp1802
