#include "cpu/cdp1802/share/flow.h"

#include <algorithm>
#include <utility>

namespace elfc::cdp1802 {

namespace {

using codegen::SymbolId;
using codegen::UnitMask;

constexpr UnitMask dMask = codegen::unitMask(codegen::accumulator);
constexpr UnitMask lowHalves = 0x55555555;

UnitMask maskOfRegister(int number) { return number < firstRegister ? 0 : codegen::pairMask(pairOfRegister(number)); }

struct Effects {
    enum class Control : uint8_t { Plain, Branch, Jump, Skip, Table, Return, SetsX };

    UnitMask reads = 0;
    UnitMask writes = 0;
    Control control = Control::Plain;
    bool stepsX = false;  // changes the register that X names
};

std::optional<Effects> effectsWithRegister(Opcode opcode) {
    using enum Opcode;
    using Control = Effects::Control;
    const int number = static_cast<int>(opcode) & 15;
    const UnitMask own = maskOfRegister(number);
    if (opcode == Plo + programCounter) return Effects{dMask, 0, Control::Table};
    if (opcode == Sep + scrtReturn) return Effects{0, 0, Control::Return};
    if (number < firstRegister && number != registerOf(stackPair)) return std::nullopt;
    switch (withoutRegister(opcode)) {
    case Ldn: return Effects{own, dMask};
    case Inc:
    case Dec: return Effects{own, own};
    case Lda: return Effects{own, own | dMask};
    case Str: return Effects{own | dMask};
    case Glo: return Effects{own & lowHalves, dMask};
    case Ghi: return Effects{own & ~lowHalves, dMask};
    case Plo: return Effects{dMask, own & lowHalves};
    case Phi: return Effects{dMask, own & ~lowHalves};
    case Sex: return Effects{0, xMask, Control::SetsX};
    case Dbnz: return Effects{own, own, Control::Branch};
    case Rlxa: return Effects{xMask, own, Control::Plain, true};
    case Rsxd:
    case Rnx: return Effects{own | xMask, 0, Control::Plain, true};
    case Rldi: return Effects{0, own};
    case Sret: return Effects{own | xMask, own, Control::Return, true};
    default: return std::nullopt;
    }
}

std::optional<Effects> effectsOf(Opcode opcode) {
    using enum Opcode;
    using Control = Effects::Control;
    // clang-format off
    switch (opcode) {
    case Br: case Lbr: return Effects{0, 0, Control::Jump};
    case Bz: case Bnz: case Lbz: case Lbnz: return Effects{dMask, 0, Control::Branch};
    case Bdf: case Bnf: case Lbdf: case Lbnf: return Effects{0, 0, Control::Branch};
    case Lsz: case Lsnz: return Effects{dMask, 0, Control::Skip};
    case Lsdf: case Lsnf: case Lskp: return Effects{0, 0, Control::Skip};
    case Irx: return Effects{xMask, 0, Control::Plain, true};
    case Ldxa: return Effects{xMask, dMask, Control::Plain, true};
    case Stxd: return Effects{xMask | dMask, 0, Control::Plain, true};
    case Ldx: return Effects{xMask, dMask};
    case Ldi: return Effects{0, dMask};
    case Or: case And: case Xor: case Add: case Sd: case Sm: case Adc: case Sdb: case Smb:
        return Effects{xMask | dMask, dMask};
    case Ori: case Ani: case Xri: case Adi: case Sdi: case Smi: case Adci: case Sdbi: case Smbi:
    case Shr: case Shl: case Shrc: case Shlc:
        return Effects{dMask, dMask};
    default: return effectsWithRegister(opcode);
    }
    // clang-format on
}

class FlowReader {
public:
    FlowReader(const assemble::Unit& unit, const FlowContext& context) : unit_(unit), context_(context) {}

    std::vector<FlowStep> read(UnitMask results) {
        if (!readSteps()) return {};
        for (uint32_t i = 0; i < steps_.size(); ++i)
            if (!connect(i)) return {};
        if (steps_.empty() || steps_.back().fallsThrough) return {};
        for (const FlowStep& step : steps_)
            for (const uint32_t target : step.targets) steps_[target].isTarget = true;
        followX();
        findLive(results & ~xMask);
        return std::move(steps_);
    }

private:
    using Control = Effects::Control;

    const assemble::Label* labelAt(uint32_t item) const { return std::get_if<assemble::Label>(&unit_.items[item]); }

    void add(uint32_t item, Effects effects) {
        for (const SymbolId label : next_.labels) stepAt_[label] = static_cast<uint32_t>(steps_.size());
        next_.item = item;
        next_.reads = effects.reads;
        next_.writes = effects.writes;
        steps_.push_back(next_);
        effects_.push_back(effects);
        next_.labels.clear();
    }

    bool readSteps() {
        const std::vector<assemble::Item>& items = unit_.items;
        const auto weights = codegen::weightsOfItems(unit_, context_.blockWeights);
        // The ways in come before the first block, and run as often.
        for (auto weight = weights.rbegin(); weight != weights.rend(); ++weight)
            next_.weight = weight->value_or(next_.weight);
        for (uint32_t i = 0; i < items.size(); ++i) {
            const assemble::Item& item = items[i];
            if (const assemble::Label* label = labelAt(i)) {
                next_.weight = weights[i].value_or(next_.weight);
                next_.labels.push_back(label->symbol);
                if (const auto call = context_.calls.find(label->symbol); call != context_.calls.end())
                    i = readCall(i, call->second);
            } else if (const auto* instruction = std::get_if<assemble::Instruction>(&item)) {
                const std::optional<Effects> effects = effectsOf(opcodeOf(*instruction));
                if (!effects) return false;
                add(i, *effects);
                steps_.back().instruction = instruction;
            } else if (std::holds_alternative<assemble::BeginPageRun>(item)) {
                next_.isInPageRun = true;
            } else if (std::holds_alternative<assemble::EndPageRun>(item)) {
                next_.isInPageRun = false;
            } else if (!std::holds_alternative<assemble::Position>(item)) {
                return false;
            }
        }
        return true;
    }

    // Gives its last item. One that ends in a jump does not come back here.
    uint32_t readCall(uint32_t begin, const MarkedCall& call) {
        uint32_t end = begin;
        while (!labelAt(end) || labelAt(end)->symbol != call.end) ++end;
        const auto* last = std::get_if<assemble::Instruction>(&unit_.items[end - 1]);
        const bool jumps = last && (opcodeOf(*last) == Opcode::Br || opcodeOf(*last) == Opcode::Lbr);
        const bool keepsX = call.x && call.x != registerOf(stackPair);
        add(begin, {call.reads & ~xMask, (call.writes & ~xMask) | (keepsX ? 0 : xMask)});
        steps_.back().call = &call;
        steps_.back().fallsThrough = !jumps && !call.neverReturns;
        steps_.back().leaves = jumps && !call.neverReturns;
        if (steps_.back().fallsThrough) add(end, {});
        return end;
    }

    bool connect(uint32_t i) {
        FlowStep& step = steps_[i];
        const Control control = effects_[i].control;
        if (control == Control::Jump || control == Control::Table || control == Control::Return)
            step.fallsThrough = false;
        if (control == Control::Return) step.leaves = true;
        if (control == Control::Jump || control == Control::Branch) {
            const assemble::Value target = step.instruction->operands[0];
            const auto found = stepAt_.find(target.symbol);
            if (target.offset != 0) return false;
            if (found != stepAt_.end()) step.targets = {found->second};
            step.leaves = found == stepAt_.end();
        }
        if (control == Control::Table) {
            for (uint32_t row = i + 1; row < steps_.size() && steps_[row].isInPageRun; ++row)
                if (!steps_[row].labels.empty() || effects_[row - 1].control == Control::Jump)
                    step.targets.push_back(row);
            return step.isInPageRun && !step.targets.empty();
        }
        return control != Control::Skip || connectSkip(i);
    }

    bool connectSkip(uint32_t skip) {
        int bytes = 0;
        uint32_t i = skip + 1;
        for (; bytes < 2 && i + 1 < steps_.size() && steps_[i].instruction; ++i) {
            steps_[i].mayBeSkipped = true;
            bytes += size(*steps_[i].instruction);
        }
        steps_[skip].targets = {i};
        return bytes == 2;
    }

    void followX() {
        std::vector<bool> isReached(steps_.size());
        std::vector<uint32_t> open;
        const auto arrive = [&](uint32_t i, std::optional<int> x) {
            if (isReached[i] && (!steps_[i].x || steps_[i].x == x)) return;
            steps_[i].x = isReached[i] ? std::nullopt : x;
            isReached[i] = true;
            open.push_back(i);
        };
        for (arrive(0, registerOf(stackPair)); !open.empty();) {
            const uint32_t i = open.back();
            open.pop_back();
            const FlowStep& step = steps_[i];
            std::optional<int> x = step.call ? step.call->x : step.x;
            if (effects_[i].control == Control::SetsX) x = step.instruction->opcode & 15;
            for (const uint32_t target : step.targets) arrive(target, x);
            if (step.fallsThrough) arrive(i + 1, x);
        }
        for (size_t i = 0; i < steps_.size(); ++i) {
            FlowStep& step = steps_[i];
            if (!(step.reads & xMask)) continue;
            const UnitMask named = step.x ? maskOfRegister(*step.x) : ~(xMask | dMask);
            step.reads |= named;
            if (effects_[i].stepsX) step.writes |= named;
        }
    }

    void findLive(UnitMask results) {
        for (bool changed = true; changed;) {
            changed = false;
            for (size_t i = steps_.size(); i-- > 0;) {
                FlowStep& step = steps_[i];
                UnitMask live = step.leaves ? results : 0;
                if (step.fallsThrough) live |= steps_[i + 1].live;
                for (const uint32_t target : step.targets) live |= steps_[target].live;
                live = (live & ~step.writes) | step.reads;
                changed |= std::exchange(step.live, live) != live;
            }
        }
    }

    const assemble::Unit& unit_;
    const FlowContext& context_;
    std::vector<FlowStep> steps_;
    std::vector<Effects> effects_;  // by step
    FlowStep next_;
    std::map<SymbolId, uint32_t> stepAt_;
};

}  // namespace

bool readsX(Opcode opcode) { return (effectsOf(opcode).value().reads & xMask) != 0; }

std::vector<FlowStep> flowOf(const assemble::Unit& unit, UnitMask results, const FlowContext& context) {
    return FlowReader(unit, context).read(results);
}

}  // namespace elfc::cdp1802
