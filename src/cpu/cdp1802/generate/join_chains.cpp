// The emitter finishes one operation before it begins the next, so a word is put away and then fetched again:
//
//     lda r8; plo ra;  ldn r8; phi ra;  glo ra; sm;  ghi ra; smb
//
// A chain is the instructions from one load of D up to the next. One that fetches what an earlier chain has left in D
// is joined to that one, if either can pass those between:
//
//     lda r8; plo ra; sm;  ldn r8; phi ra; smb
#include "cpu/cdp1802/generate/join_chains.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace elfc::cdp1802 {

namespace {

using codegen::UnitMask;

constexpr UnitMask inD = codegen::unitMask(codegen::accumulator);
// Beyond the registers.
constexpr UnitMask inCarry = codegen::unitMask(codegen::unitLimit);
constexpr UnitMask inMemory = inCarry << 1;
constexpr UnitMask onStack = inMemory << 1;
constexpr int stackRegister = registerOf(stackPair);
constexpr ptrdiff_t mostChainsPassed = 8;

struct Link {
    assemble::Instruction instruction;
    std::optional<assemble::Position> position;
    UnitMask reads = 0;
    UnitMask writes = 0;
    UnitMask equalsD = 0;  // the place that it copies to or from D

    bool usesD() const { return ((reads | writes) & inD) != 0; }
    bool loadsD() const { return (writes & inD) && !(reads & inD); }
};

void addCarry(Link& link) {
    using enum Opcode;
    // clang-format off
    switch (opcodeOf(link.instruction)) {
    case Adc: case Sdb: case Smb: case Adci: case Sdbi: case Smbi: case Shrc: case Shlc:
        link.reads |= inCarry;
        [[fallthrough]];
    case Add: case Sd: case Sm: case Adi: case Sdi: case Smi: case Shr: case Shl:
        link.writes |= inCarry;
        break;
    default: break;
    }
    // clang-format on
}

// Empty for an instruction that nothing may pass, such as one that moves the stack pointer.
std::optional<Link> linkOf(const FlowStep& step) {
    using enum Opcode;
    if (!step.isPlain() || step.isInPageRun || size(*step.instruction) > 2) return std::nullopt;
    const Opcode opcode = opcodeOf(*step.instruction);
    const Opcode group = withoutRegister(opcode);
    if (opcode > Smi || (readsX(opcode) && !step.x)) return std::nullopt;
    const int number = readsX(opcode) ? *step.x : step.instruction->opcode & 15;
    const bool stores = group == Str || opcode == Stxd;
    const bool stepsPointer = group == Lda || opcode == Stxd || opcode == Ldxa || opcode == Irx;
    if (number == stackRegister && (stepsPointer || group == Inc || group == Dec || group == Plo || group == Phi))
        return std::nullopt;

    Link link{*step.instruction, std::nullopt, step.reads, step.writes};
    addCarry(link);
    if (group == Glo || group == Ghi) link.equalsD = step.reads;
    if (group == Plo || group == Phi) link.equalsD = step.writes;
    if (group != Ldn && group != Lda && group != Str && !readsX(opcode)) return link;
    const UnitMask place = number == stackRegister ? onStack : inMemory;
    link.reads |= stores ? 0 : place;
    link.writes |= stores || (place == inMemory && !step.instruction->isUnordered) ? place : 0;
    if (place == onStack && (group == Str || group == Ldn)) link.equalsD = onStack;
    return link;
}

struct Chain {
    std::vector<Link> links;
    UnitMask reads = 0;  // before it writes them
    UnitMask writes = 0;
    UnitMask equalsD = 0;  // at its end

    void add(const Link& link) {
        links.push_back(link);
        reads |= link.reads & ~writes;
        writes |= link.writes;
        equalsD = (link.writes & inD ? 0 : equalsD & ~link.writes) | link.equalsD;
    }
    bool mayPass(const Chain& other, UnitMask unwanted) const {
        return !((reads & other.writes) | (writes & other.reads) | (writes & other.writes & ~unwanted));
    }
};

// Straight code that is entered only at its start.
class Run {
public:
    void add(const Link& link) {
        waiting_.push_back(link);
        if (!link.usesD()) return;
        if (link.loadsD() || chains_.empty()) chains_.emplace_back();
        for (const Link& each : std::exchange(waiting_, {})) chains_.back().add(each);
    }

    bool join(bool isDWantedAfter) {
        bool changed = false;
        for (size_t i = 1; i < chains_.size();) {
            const bool isJoined = joinToEarlier(chains_.begin() + static_cast<ptrdiff_t>(i), isDWantedAfter);
            changed |= isJoined;
            i += !isJoined;
        }
        return changed;
    }

    std::vector<Link> links() const {
        std::vector<Link> all;
        for (const Chain& chain : chains_) all.insert(all.end(), chain.links.begin(), chain.links.end());
        all.insert(all.end(), waiting_.begin(), waiting_.end());
        return all;
    }

private:
    using Iterator = std::vector<Chain>::iterator;

    // The places that later chains write before they read them. A store overwrites only some of memory.
    UnitMask overwrittenAfter(Iterator chain) {
        UnitMask read = 0;
        UnitMask overwritten = 0;
        for (auto later = chain + 1; later != chains_.end() && later - chain <= mostChainsPassed; ++later) {
            read |= later->reads;
            overwritten |= later->writes & ~read;
        }
        return overwritten & ~inMemory;
    }

    bool joinToEarlier(Iterator user, bool isDWantedAfter) {
        const auto fetch = std::ranges::find_if(user->links, &Link::usesD);
        const UnitMask wanted = fetch->equalsD;
        const auto changesIt = [&](const auto& code) { return (code.writes & wanted) != 0; };
        if (!wanted || std::any_of(user->links.begin(), fetch, changesIt)) return false;
        auto maker = user - 1;
        for (; !(maker->equalsD & wanted); --maker)
            if (changesIt(*maker) || maker == chains_.begin() || user - maker > mostChainsPassed) return false;

        const UnitMask unwanted = inD | (overwrittenAfter(user) & ~user->reads);
        const auto passesThoseBetween = [&](const Chain& chain) {
            return std::all_of(maker + 1, user, [&](const Chain& other) { return chain.mayPass(other, unwanted); });
        };
        const bool mayRise = !(isDWantedAfter && user + 1 == chains_.end()) && passesThoseBetween(*user);
        if (!mayRise && !passesThoseBetween(*maker)) return false;
        user->links.erase(fetch);
        for (const Link& link : user->links) maker->add(link);
        if (!mayRise) std::rotate(maker, maker + 1, user);
        chains_.erase(user);
        return true;
    }

    std::vector<Chain> chains_;
    std::vector<Link> waiting_;  // steps of pointers and the like, which go with the next instruction that uses D
};

class Joiner {
public:
    explicit Joiner(const assemble::Unit& unit) : unit_(unit) {}

    std::optional<std::vector<assemble::Item>> run(const std::vector<FlowStep>& steps) {
        auto step = steps.begin();
        for (uint32_t i = 0; i < unit_.items.size(); ++i) {
            const assemble::Item& item = unit_.items[i];
            while (step != steps.end() && step->item < i) ++step;
            if (const auto* position = std::get_if<assemble::Position>(&item)) {
                position_ = *position;
            } else if (std::optional<Link> link =
                           step != steps.end() && step->item == i ? linkOf(*step) : std::nullopt) {
                link->position = position_;
                run_.add(*link);
            } else {
                endRun(step == steps.end() || (step->live & inD));
                write(item, position_);
            }
        }
        endRun(true);
        return changed_ ? std::optional(std::move(items_)) : std::nullopt;
    }

private:
    void endRun(bool isDWantedAfter) {
        changed_ |= run_.join(isDWantedAfter);
        for (const Link& link : std::exchange(run_, {}).links()) write(link.instruction, link.position);
    }

    void write(const assemble::Item& item, std::optional<assemble::Position> position) {
        if (position && std::exchange(writtenPosition_, position->index) != position->index)
            items_.emplace_back(*position);
        items_.push_back(item);
    }

    const assemble::Unit& unit_;
    Run run_;
    std::optional<assemble::Position> position_;
    std::optional<uint32_t> writtenPosition_;
    std::vector<assemble::Item> items_;
    bool changed_ = false;
};

}  // namespace

bool joinChains(assemble::Unit& unit, const std::vector<FlowStep>& steps) {
    std::optional<std::vector<assemble::Item>> items = Joiner(unit).run(steps);
    if (items) unit.items = std::move(*items);
    return items.has_value();
}

}  // namespace elfc::cdp1802
