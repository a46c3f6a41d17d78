// The CDP1802 as the code generator sees it.
#include <charconv>
#include <initializer_list>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/descriptor_parts.h"
#include "cpu/cdp1802/generate/count_down.h"
#include "cpu/cdp1802/generate/dead_stores.h"
#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/generate/foreign.h"
#include "cpu/cdp1802/generate/hardware.h"
#include "cpu/cdp1802/generate/linkage.h"
#include "cpu/cdp1802/generate/processor.h"
#include "cpu/cdp1802/registers.h"
#include "cpu/cdp1802/share/sharing.h"

namespace elfc::cdp1802 {

using namespace codegen;

namespace {

std::vector<Pair> pairsOf(std::initializer_list<int> registers) {
    std::vector<Pair> pairs;
    for (const int number : registers) pairs.push_back(pairOfRegister(number));
    return pairs;
}

class Cdp1802Target final : public Target {
public:
    explicit Cdp1802Target(object::Features features) : features_(features), linkage_(features) {
        traits_.symbolPrefix = "C";
        // R6 comes last, because it costs a function that SCRT enters nine bytes to save it.
        traits_.pairs = pairsOf({15, 10, 12, 13, 8, 11, 9, 6});
        traits_.units = {accumulator, spareUnit, stackTop};
        for (const Pair pair : traits_.pairs) traits_.units.insert(traits_.units.end(), {lowOf(pair), highOf(pair)});
        traits_.argumentPairs = pairsOf({10, 12, 8, 11, 9});
        traits_.resultPairs = pairsOf({10, 12, 8, 11});
        traits_.calleePair = leafPair;
        traits_.sharingUnits = features.has(pixie) ? 0 : pairMask(sharingPair);  // it takes long branches
        traits_.instructionCycles = 2;
        traits_.jumps = {.takenCycles = 2, .notTakenCycles = 2, .alwaysShort = 0, .alwaysLong = object::pageSize};
        traits_.callStack = 5;  // SCRT's link, R6 and a token
        traits_.stackOvershoot = object::pageSize;
        traits_.pointerReach = 8;
        traits_.pointersPerOperation = 2;
        traits_.hasPageRegister = true;
        traits_.skipsRareCarries = true;
        traits_.shiftsOnlyAccumulator = true;
        traits_.longestJumpTable = features.has(pixie) ? 0 : 64;
        traits_.jumpTablesNeedPages = true;
    }

    const Traits& traits() const override { return traits_; }

    Bytes parseRegister(std::string_view name) const override {
        if (name == "d") return {Byte::inUnit(accumulator)};
        int number = 0;
        if (name.size() < 2 || name[0] != 'r') return {};
        if (const std::string_view half = name.substr(2); !half.empty() && half != ".0" && half != ".1") return {};
        std::from_chars(&name[1], &name[1] + 1, number, 16);
        if (number < firstRegister) return {};
        const Bytes halves = bytesOfPair(pairOfRegister(number));
        return name.size() == 2 ? halves : Bytes{halves[name.back() == '1']};
    }

    std::unique_ptr<codegen::Emitter> makeEmitter(const Traits& traits, const Surroundings& surroundings) override {
        return std::make_unique<cdp1802::Emitter>(traits, surroundings, linkage_, features_);
    }

    std::unique_ptr<ForeignAbi> makeForeignAbi() const override { return cdp1802::makeForeignAbi(features_); }

    std::optional<Convention> conventionOf(ir::Intrinsic intrinsic) const override {
        return cdp1802::conventionOf(intrinsic);
    }

    int addHandlerEntry(const HandlerEntry& entry, const Surroundings& surroundings) override {
        return cdp1802::addHandlerEntry(entry, linkage_, surroundings);
    }

    void finish(std::span<CompiledFunction> functions, const Surroundings& surroundings) override {
        if (features_.has(seriesA))
            for (CompiledFunction& function : functions) useCountDowns(function.unit.items);
        contracts_ = contractsOf(functions);
        linkage_.finish(functions, surroundings.list);
    }

    Shared share(assemble::List& list, Sharable sharable, const SharingRoom& /*room*/) const override {
        removeDeadStores(list, sharable, contracts_, linkage_.markedCalls());
        if (traits_.sharingUnits) shareSequences(list, sharable, contracts_, linkage_.markedCalls());
        return {};
    }

private:
    object::Features features_;
    Traits traits_;
    Linkage linkage_;
    Contracts contracts_;
};

std::unique_ptr<Target> makeTarget(object::Features features) { return std::make_unique<Cdp1802Target>(features); }

}  // namespace

cpu::Processor processor(std::string_view variantName) {
    return {.instructionSet = instructionSet,
            .variant = cpu::findVariant(family, variantName),
            .macro = "__CDP1802__",
            .symbolPrefix = "C",
            .costs = costs(),
            .makeTarget = makeTarget,
            .surveyStack = surveyStack};
}

}  // namespace elfc::cdp1802
