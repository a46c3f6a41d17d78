// Steps a program, and finds its frames and variables.
#include "debug/debuggee.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace elfc::simulate {

Debuggee::Debuggee(const DebuggedProgram& program, const CodeMap& code, std::vector<std::string> arguments,
                   const std::string& inputFile, std::istream& in, std::ostream& out)
    : info_(program.info),
      code_(code),
      options_(program.options),
      inputFile_(inputFile, std::ios::binary),
      host_{options_, Console(inputFile.empty() ? in : inputFile_, out), Disk(options_.directory, options_.diskBytes)},
      brkptFlag_(code.symbol("__breakpoint")) {
    if (!inputFile.empty() && !inputFile_) throw CommandError("Cannot read " + inputFile + ".");
    options_.arguments = std::move(arguments);
    try {
        machine_ = program.boot(host_);
    } catch (const Fault& fault) {
        throw CommandError(std::string("Cannot start the program: ") + fault.what() + ".");
    }
    if (brkptFlag_) machine_->memory[*brkptFlag_] = 0;
    tracker_ = std::make_unique<Tracker>(*machine_, *options_.image, options_.symbolPrefix, Tracker::Detail::Functions);
    tracker_->settle();
}

void Debuggee::step() {
    if (options_.maxCycles && machine_->cycles >= *options_.maxCycles)
        throw Fault("the limit of " + std::to_string(*options_.maxCycles) + " cycles is reached");
    const Interruption before = state();
    last_ = next();
    unfinished_ = tracker_->innermostAddress();
    tracker_->step();
    unfinished_.reset();
    followInterrupts(before);
    if (!isAtLine()) return;
    if (bases_.size() <= depth()) bases_.resize(depth() + 1);
    const uint64_t start = tracker_->activations().back().start;
    const uint16_t lowestUsed = machine_->stackPointer() + options_.image->cpu->stackPointsAtFreeByte;
    if (bases_[depth()].start != start) bases_[depth()] = {start, lowestUsed};
}

void Debuggee::followInterrupts(Interruption before) {
    interruption_.reset();
    resumption_.reset();
    if (machine_->interrupted) {
        std::erase_if(pending_, [&](const Pending& each) { return each.interruption.stack == before.stack; });
        pending_.push_back({before, {}});
        for (const uint16_t address : kept_) pending_.back().kept.emplace_back(address, machine_->memory[address]);
        interruption_ = before;
    } else if (!pending_.empty()) {
        const auto ended = std::ranges::find(pending_, state(), &Pending::interruption);
        if (ended == pending_.end()) return;
        for (const auto& [address, byte] : ended->kept) machine_->memory[address] = byte;
        resumption_ = ended->interruption;
        pending_.erase(ended);
    }
}

void Debuggee::keepFromHandlers(const DebugValue& object) {
    kept_.clear();
    for (int n = 0; object.address && n < object.type->size; ++n) kept_.push_back(*object.address + n);
}

bool Debuggee::isCalledFrom(size_t depth) const {
    const std::vector<Tracker::Activation>& active = tracker_->activations();
    return depth < active.size() && std::any_of(active.begin() + static_cast<ptrdiff_t>(depth), active.end(),
                                                [](const auto& each) { return each.cause != Tracker::Cause::Jump; });
}

bool Debuggee::isBetweenStores() const {
    const LongAddress address = next();
    if (!tracker_->isInside() || !code_[address].source || interruption_ || resumption_) return false;
    return code_[address].startsLine || address <= last_ || !code_[last_].source;
}

bool Debuggee::takeBrkpt() {
    if (!brkptFlag_ || machine_->memory[*brkptFlag_] != 1 || !code_[last_].function) return false;
    machine_->memory[*brkptFlag_] = 0;
    return true;
}

Debuggee::Frame Debuggee::frameAt(size_t depth, LongAddress address) const {
    Frame frame = {address, address, depth};
    if (depth == 0) return frame;
    const std::vector<Tracker::Activation>& active = tracker_->activations();
    frame.segment = object::segmentOf(address);
    for (size_t n = depth; n > 1 && frame.segment == 0 && !options_.image->banks.empty(); --n)
        frame.segment = object::segmentOf(active[n - 1].callSite);
    frame.entry = active[depth - 1].entry;
    frame.isInterrupted = depth < active.size() && active[depth].cause == Tracker::Cause::Interrupt;
    if (depth < bases_.size() && bases_[depth].start == active[depth - 1].start) frame.base = bases_[depth].address;
    return frame;
}

Debuggee::Frame Debuggee::innermostFrame() const {
    return frameAt(depth(), depth() ? unfinished_.value_or(tracker_->innermostAddress()) : next());
}

std::vector<Debuggee::Frame> Debuggee::frames() const {
    std::vector<Frame> all = {innermostFrame()};
    for (size_t n = depth(); n > 1; --n) {
        const Frame frame = frameAt(n - 1, tracker_->activations()[n - 1].callSite);
        const bool hasJumpedAway = tracker_->activations()[n - 1].cause == Tracker::Cause::Jump;
        const std::string& name = tracker_->nameOf(tracker_->activations()[n - 2].function);
        // A handler's entry, which keeps the registers, has the name of its body.
        const DebugInfo::Function* callee = code_[all.back().address].function;
        const bool isEntry = !code_[frame.address].source && callee && callee->name == name;
        if (frame.isInterrupted || !(hasJumpedAway || isEntry || isCompilersStub(name))) all.push_back(frame);
    }
    const auto main = std::find_if(all.rbegin(), all.rend(), [&](const Frame& frame) {
        return code_[frame.address].function && code_[frame.address].function->name == "main";
    });
    if (main != all.rend()) all.erase(main.base(), all.end());
    return all;
}

LongAddress Debuggee::locate(LongAddress address) const {
    if (isInBank(address)) return address;
    const auto low = static_cast<uint16_t>(address);
    const LongAddress mapped = object::inSegment(machine_->segmentAt(low), low);
    return isInBank(mapped) ? mapped : low;
}

uint8_t Debuggee::read(LongAddress address) const {
    const auto low = static_cast<uint16_t>(address);
    if (!isInBank(address)) return machine_->memory[low];
    const object::Image& bank = options_.image->partAt(address);
    const auto offset = static_cast<size_t>(low - bank.origin);
    return offset < bank.bytes.size() ? bank.bytes[offset] : machine_->memory[low];
}

void Debuggee::write(LongAddress address, const std::vector<uint8_t>& bytes) {
    for (size_t n = 0; n < bytes.size(); ++n) {
        if (const auto at = static_cast<uint16_t>(address + n); !machine_->writable[at])
            throw CommandError("Cannot write memory at address 0x" + object::hex(at, 4) + ".");
    }
    for (const uint8_t byte : bytes) machine_->write(static_cast<uint16_t>(address++), byte);
}

std::optional<Register> Debuggee::registerNamed(std::string name) const {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    std::vector<Register> all = machine_->registers();
    const auto found = std::ranges::find(all, name, &Register::name);
    if (found == all.end()) return std::nullopt;
    found->set = [this, set = found->set](uint16_t value) {
        const uint16_t counter = machine_->programCounter();
        set(value);
        if (machine_->programCounter() != counter) tracker_->settle();
    };
    return *found;
}

std::vector<const DebugInfo::Variable*> Debuggee::localsOf(const Frame& frame) const {
    std::vector<const DebugInfo::Variable*> locals;
    const CodeMap::Spot& spot = code_[frame.address];
    if (!spot.function) return locals;
    for (const DebugInfo::Variable& variable : spot.function->variables) {
        if (variable.firstLine <= spot.source->line && spot.source->line <= variable.lastLine)
            locals.push_back(&variable);
    }
    std::ranges::reverse(locals);
    return locals;
}

const DebugInfo::Variable* Debuggee::findVariable(const std::string& name, const Frame& frame) const {
    for (const DebugInfo::Variable* local : localsOf(frame))
        if (local->name == name) return local;
    const DebugInfo::Variable* found = nullptr;
    for (const DebugInfo::File& file : info_.files) {
        for (const DebugInfo::Variable& variable : file.variables) {
            if (variable.name != name) continue;
            if (&file == code_[frame.address].file) return &variable;
            if (!found || (found->isStatic && !variable.isStatic)) found = &variable;
        }
    }
    return found;
}

// The last one above this line in its function, else this file's, else another's.
const DebugInfo::Definition* Debuggee::findDefinition(const std::string& name, const Frame& frame) const {
    const CodeMap::Spot& spot = code_[frame.address];
    const DebugInfo::Definition* found = nullptr;
    int64_t best = -1;
    for (const DebugInfo::File& file : info_.files) {
        for (const DebugInfo::Definition& each : file.definitions) {
            if (each.name != name) continue;
            const std::optional<Place>& place = each.inBlock;
            if (place && (&file != spot.file || place->file != spot.source->file ||
                          place->line < spot.function->place.line || place->line > spot.source->line))
                continue;
            const int64_t rank = place                  ? 2 + int64_t{place->line}
                                 : each.type->size == 0 ? 0
                                 : &file == spot.file   ? 2
                                                        : 1;
            if (rank <= best) continue;
            best = rank;
            found = &each;
        }
    }
    return found;
}

// A pointer into a window means the bank that was mapped when its frame last ran.
std::optional<DebugValue> Debuggee::valueOf(const DebugInfo::Variable& variable, const Frame& frame) const {
    std::optional<LongAddress> address = code_.symbol(variable.symbol);
    if (variable.fixedAddress) address = *variable.fixedAddress;
    if (!address && frame.base && !variable.symbol.empty()) {
        if (const std::optional<LongAddress> offset = code_.symbol(variable.symbol + DebugInfo::kFrameSuffix))
            address = static_cast<uint16_t>(*frame.base + *offset);
    }
    if (!address) return std::nullopt;
    DebugValue value = objectAt(variable.type, *address);
    if (value.segment == 0) value.segment = frame.segment;
    return value;
}

}  // namespace elfc::simulate
