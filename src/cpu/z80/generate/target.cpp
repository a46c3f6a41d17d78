// The Z80 as the code generator sees it.
#include <array>
#include <set>

#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/registers.h"
#include "support/diagnostics.h"

namespace elfc::z80 {

using namespace codegen;

namespace {

class Z80Target final : public Target {
public:
    explicit Z80Target(object::Features features) : features_(features) {
        traits_.symbolPrefix = "_";
        traits_.pairs = {hl, de, bc, ix};
        if (!features.has(reservedIy)) traits_.pairs.push_back(iy);
        // B comes before C for the sake of djnz.
        traits_.units = {accumulator, highOf(bc), lowOf(bc)};
        traits_.calleePair = traits_.pairs.back();
        for (Pair pair = de; pair <= traits_.calleePair; ++pair)
            traits_.units.insert(traits_.units.end(), {lowOf(pair), highOf(pair)});
        traits_.argumentPairs = {hl, de, bc};
        traits_.resultPairs = {hl, de};
        traits_.instructionCycles = typicalCycles;
        traits_.jumps = {
            .takenCycles = 10, .notTakenCycles = 7, .alwaysShort = 110, .alwaysLong = 160, .returnsInPlace = true};
        traits_.callStack = 2;
        traits_.pointerReach = 90;
        traits_.hasFewRegisters = true;
        traits_.testsWordsForZero = true;
        traits_.skipsRareCarries = true;
        traits_.countsDownBytes = true;
        traits_.multipliesBytes = features.has(z180);
        traits_.longestJumpTable = 100;
        Convention& copy = traits_.blockCopy.emplace();
        copy.kind = CallKind::BlockCopy;
        copy.parameters = {bytesOfPair(de), bytesOfPair(hl), bytesOfPair(bc)};
        copy.results = {bytesOfPair(de), bytesOfPair(hl)};
        copy.changes = pairMask(bc) | pairMask(de) | pairMask(hl);
    }

    const Traits& traits() const override { return traits_; }

    Bytes parseRegister(std::string_view name) const override {
        constexpr std::array<std::string_view, 6> pairs{"", "bc", "de", "hl", "ix", "iy"};
        if (name == "a") return {Byte::inUnit(accumulator)};
        if (name == "ix" && traits_.hasStackFrames) return bytesOfPair(iy);  // see Emitter::callKeepingFrame
        for (Pair pair = bc; pair <= iy; ++pair) {
            if (name == pairs[pair]) return bytesOfPair(pair);
            const size_t half = pairs[pair].find(name);
            if (name.size() == 1 && !isIndex(pair) && half != std::string_view::npos)
                return {bytesOfPair(pair)[1 - half]};
        }
        return {};
    }

    std::unique_ptr<codegen::Emitter> makeEmitter(const Traits& traits, const Surroundings& surroundings) override {
        return std::make_unique<z80::Emitter>(traits, surroundings, features_);
    }

    std::unique_ptr<ForeignAbi> makeForeignAbi() const override { return z80::makeForeignAbi(*this, features_); }

    Shared share(assemble::List& list, Sharable sharable, const SharingRoom& room) const override {
        return shareSequences(list, std::move(sharable), *makeSharingRules(), room);
    }

    void moveVariablesIntoCode(assemble::List& list, const MovableVariables& movable) const override {
        z80::moveVariablesIntoCode(list, movable);
    }

    std::optional<Convention> conventionOf(ir::Intrinsic intrinsic) const override {
        return z80::conventionOf(intrinsic);
    }

    bool useStackFrames() override {
        if (features_.has(reservedIy)) throw BuildError("a program that switches tasks needs IY, which is reserved");
        features_ = features_ | reservedAlternates;  // a kernel for SDCC need not keep them
        std::erase(traits_.pairs, ix);
        std::erase_if(traits_.units, [](Unit unit) { return pairOf(unit) == ix; });
        return traits_.hasStackFrames = true;
    }

    int moveFrameToStack(CompiledFunction& function, const StackFrame& frame) const override {
        return z80::moveFrameToStack(function, frame);
    }

    int addHandlerEntry(const HandlerEntry& entry, const Surroundings& surroundings) override {
        return z80::addHandlerEntry(entry, features_, surroundings.list);
    }

    void finish(std::span<CompiledFunction> functions, const Surroundings& surroundings) override {
        std::set<SymbolId> symbols;
        for (const CompiledFunction& function : functions) symbols.insert(function.unit.symbol);
        for (CompiledFunction& function : functions) {
            shorten(function.unit.items, symbols);
            surroundings.list.units.push_back(std::move(function.unit));
        }
        assemble::Unit& pointerCaller = surroundings.list.units.emplace_back();
        pointerCaller.symbol = surroundings.list.symbol(std::string(pointerCallerName));
        pointerCaller.items = {make(Mnemonic::Jp, modeThrough(traits_.calleePair))};
    }

private:
    object::Features features_;
    Traits traits_;
};

}  // namespace

std::unique_ptr<Target> makeTarget(object::Features features) { return std::make_unique<Z80Target>(features); }

}  // namespace elfc::z80
