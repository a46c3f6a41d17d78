// Builds an object from labels, instructions and data, in as many passes as its text needs.
#include "assemble/builder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "object/text.h"

namespace elfc::assemble {

using object::Field;
using object::indexOf;

constexpr int errorsKept = 100;  // more than are ever shown
constexpr size_t warningsKept = 10'000;

Builder::Builder(const InstructionSet& instructionSet, object::Object object)
    : instructionSet_(instructionSet), object_(std::move(object)), givenPositions_(object_.positions.size()) {
    object_.cpu = &instructionSet.cpu;
}

void Builder::startPass() {
    ++pass_;
    changed_ = isOpen_ = isAbsolute_ = false;
    hereCount_ = branchCount_ = 0;
    location_ = {};
    position_.reset();
    positionInMacro_.reset();
    macroUse_ = {};
    messages_.clear();
    errorCount_ = 0;
    lines.refill();
    bytes_.refill();
    candidates_.clear();
    rigidRanges_.clear();
    offsetLabels_.clear();
    subtracted_.clear();
    suppressedOffset_.reset();
    object_.fragments.clear();
    object_.libraries.clear();
    object_.required.clear();
    object_.start.reset();
    object_.positions.resize(givenPositions_);
}

bool Builder::finishPass() {
    const bool pinnedMore = pinBranchesInRigidRanges();
    return !changed_ && !pinnedMore;
}

bool Builder::pinBranchesInRigidRanges() {
    const size_t pinnedBefore = pinned_.size();
    for (Value value : offsetLabels_) {
        const object::Symbol& label = object_[value.symbol];
        const int begin = label.value.offset;
        const int end = begin + static_cast<int16_t>(value.offset);
        if (label.fragment) rigidRanges_.push_back({*label.fragment, std::min(begin, end), std::max(begin, end)});
    }
    std::sort(rigidRanges_.begin(), rigidRanges_.end(), [](const RigidRange& a, const RigidRange& b) {
        return std::tie(a.fragment, a.begin) < std::tie(b.fragment, b.begin);
    });
    std::ranges::stable_sort(candidates_, {}, &Candidate::fragment);
    auto range = rigidRanges_.begin();
    for (const Candidate& branch : candidates_) {
        const int offset = static_cast<int>(branch.offset);
        while (range != rigidRanges_.end() &&
               std::tie(range->fragment, range->end) <= std::tie(branch.fragment, offset))
            ++range;
        if (range != rigidRanges_.end() && range->fragment == branch.fragment && range->begin <= offset)
            pinned_.insert(branch.number);
    }
    return pinned_.size() != pinnedBefore;
}

object::Object Builder::finish(Diagnostics& diagnostics) {
    bool failed = false;
    for (const Message& message : messages_) {
        auto report = [&](const auto& where) {
            message.warning ? diagnostics.warning(*message.warning, where, message.cause)
                            : diagnostics.error(where, message.cause);
        };
        message.location.known() ? report(message.location) : report(message.place);
        if (message.macroUse.known()) diagnostics.note(message.macroUse, "the macro is used here");
        failed |= !message.warning;
    }
    if (failed) throw BuildError();
    dropSuppressedBytes();
    definitions_.resize(object_.symbols.size());
    for (size_t i = 0; i < object_.symbols.size(); ++i)
        if (definitions_[i].pass != pass_) object_.symbols[i] = {object_.symbols[i].name, Binding::Imported, {}, {}};
    return std::move(object_);
}

void Builder::error(const std::string& cause) {
    if (++errorCount_ <= errorsKept) addMessage(cause);
}

void Builder::giveUp(const std::string& cause) {
    messages_.clear();
    addMessage(cause);
}

void Builder::warning(Warning kind, const std::string& cause) {
    if (messages_.size() < warningsKept) addMessage(cause, kind);
}

void Builder::setMacroUse(std::string_view name) {
    macroUse_ = {};
    if (!name.empty()) macroUse_ = {std::string(name), location_, location_.known() ? std::nullopt : position_};
}

void Builder::addMessage(const std::string& cause, std::optional<Warning> warning) {
    const auto usedAt = [&](const std::string& what, uint32_t position) {
        const SourcePosition& use = object_.positions[position];
        return " (in " + what + " used at " + use.file + ":" + std::to_string(use.line) + ")";
    };
    Message message{location_, position_ ? object_.positions[*position_].place() : Place{object_.name}, cause, warning,
                    macroUse_.location};
    if (position_ && positionInMacro_ && !location_.known()) {
        message.cause += usedAt("a macro", *position_);
        message.place = object_.positions[*positionInMacro_].place();
    }
    if (macroUse_.position)
        message.cause += usedAt("the macro " + object::inQuotes(macroUse_.name), *macroUse_.position);
    messages_.push_back(std::move(message));
}

void Builder::beginFragment(std::string name, Section section, Placement placement) {
    object::Fragment& added = object_.fragments.emplace_back();
    added.name = std::move(name);
    added.section = section;
    added.placement = placement;
    resumeFragment(static_cast<uint32_t>(object_.fragments.size() - 1));
}

void Builder::resumeFragment(uint32_t index) {
    current_ = index;
    isOpen_ = true;
    isAbsolute_ = false;
    skippedUntil_ = 0;
    lastJump_.reset();
}

void Builder::beginAbsolute(int address) {
    if (address < 0 || address >= object::addressSpaceSize) throw SyntaxError("the address is outside memory");
    beginFragment("");
    fragment().placement.address = static_cast<uint16_t>(address);
    isAbsolute_ = true;
}

void Builder::endFragment() { isOpen_ = isAbsolute_ = false; }

int Builder::counter() {
    return static_cast<int>(fragment().size()) + (isAbsolute_ ? *fragment().placement.address : 0);
}

void Builder::define(SymbolId id, std::optional<uint32_t> inFragment, Value value, std::optional<int> address) {
    definitions_.resize(object_.symbols.size());
    Definition& definition = definitions_[indexOf(id)];
    object::Symbol& symbol = object_[id];
    if (definition.pass == pass_) throw SyntaxError(object::inQuotes(symbol.name) + " is defined twice");
    const bool isSame = symbol.fragment == inFragment && symbol.value == value && definition.address == address;
    changed_ |= pass_ > 1 && (definition.pass == 0 || !isSame);
    definition = {pass_, address};
    symbol.fragment = inFragment;
    symbol.value = value;
    if (symbol.binding == Binding::Imported) symbol.binding = Binding::Local;
}

void Builder::defineLabel(SymbolId id) {
    lastJump_.reset();
    mark();
    define(id, fragmentIndex(), static_cast<int>(fragment().size()),
           isAbsolute_ ? std::optional(counter()) : std::nullopt);
}

void Builder::equate(SymbolId id, Value value) {
    if (value.symbol == id) throw SyntaxError(object::inQuotes(object_[id].name) + " is defined by itself");
    define(id, std::nullopt, value, std::nullopt);
}

int Builder::passOf(SymbolId id) const {
    return indexOf(id) < definitions_.size() ? definitions_[indexOf(id)].pass : 0;
}

Value Builder::valueOf(SymbolId id) const {
    if (!isDefined(id)) return id;
    if (const std::optional<int> address = definitions_[indexOf(id)].address) return *address;
    return object_[id].fragment ? Value(id) : object_[id].value;
}

Value Builder::here() {
    if (isAbsolute_) return counter();
    if (hereCount_ == hereLabels_.size()) hereLabels_.push_back(object_.add({}));
    const SymbolId label = hereLabels_[hereCount_++];
    defineLabel(label);
    return label;
}

std::optional<int> Builder::distance(SymbolId from, SymbolId to) {
    if (from == to) return 0;
    const object::Symbol& first = object_[from];
    const object::Symbol& second = object_[to];
    if (!first.fragment || first.fragment != second.fragment) {
        subtracted_.emplace_back(from, to);
        return std::nullopt;
    }
    const auto [begin, end] = std::minmax(first.value.offset, second.value.offset);
    rigidRanges_.push_back({*first.fragment, begin, end});
    return second.value.offset - first.value.offset;
}

std::vector<std::pair<uint32_t, uint32_t>> Builder::spannedFragments() const {
    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    const auto fragmentOf = [&](SymbolId id) { return isDefinedInThisPass(id) ? object_[id].fragment : std::nullopt; };
    const auto add = [&](std::optional<uint32_t> a, std::optional<uint32_t> b) {
        if (a && b && a != b) pairs.emplace_back(std::minmax(*a, *b));
    };
    for (const auto& [from, to] : subtracted_) add(fragmentOf(from), fragmentOf(to));
    for (uint32_t i = 0; i < object_.fragments.size(); ++i) {
        for (const object::Relocation& field : object_.fragments[i].relocations)
            if (field.field == Field::Relative && !field.value.isConstant()) add(i, fragmentOf(field.value.symbol));
    }
    return pairs;
}

void Builder::keepSizesUpToHere() { rigidRanges_.push_back({fragmentIndex(), 0, static_cast<int>(fragment().size())}); }

// `label + n` counts bytes, so no branch within those bytes may change its size.
void Builder::keepOffsetValid(Value value) {
    if (!value.isConstant() && value.offset != 0) offsetLabels_.push_back(value);
}

void Builder::mark() {
    if (!position_) return;
    std::vector<object::PositionMark>& marks = fragment().marks;
    if (!marks.empty() && marks.back().offset == fragment().size()) marks.pop_back();
    if (marks.empty() || marks.back().position != *position_) marks.push_back({fragment().size(), *position_});
}

// Adds zero bytes, and returns the offset of the first.
uint32_t Builder::grow(int size) {
    if (!object::isStored(fragment().section))
        throw SyntaxError("the section " + object::inQuotes(nameOf(fragment().section)) + " can hold only empty space");
    if (isAbsolute_ && counter() + size > object::addressSpaceSize)
        throw SyntaxError("the code runs past the end of memory");
    if (isAbsolute_ && fragment().reserved != 0) beginAbsolute(counter());
    storeReserved();
    mark();
    const uint32_t offset = fragment().size();
    bytes_.spend(size);
    fragment().bytes.resize(offset + size);
    return offset;
}

void Builder::reserve(int size) {
    if (size < 0) throw SyntaxError("the size is negative");
    if (size > object::addressSpaceSize - counter()) {
        throw SyntaxError((fragment().name.empty() ? "the space" : object::inQuotes(fragment().name)) +
                          " does not fit in the 65536 bytes of memory");
    }
    mark();
    fragment().reserved += size;
}

void Builder::storeReserved() {
    if (!object::isStored(fragment().section)) return;
    bytes_.spend(fragment().reserved);
    fragment().bytes.resize(fragment().size());
    fragment().reserved = 0;
}

void Builder::suppressBytes() {
    if (suppressedOffset_) return;
    suppressedFragment_ = isOpen_ ? fragmentIndex() : object_.fragments.size();
    suppressedOffset_ = isOpen_ ? static_cast<uint32_t>(fragment().bytes.size()) : 0;
}

void Builder::dropSuppressedBytes() {
    for (size_t i = suppressedFragment_; suppressedOffset_ && i < object_.fragments.size(); ++i) {
        object::Fragment& suppressed = object_.fragments[i];
        const uint32_t kept = i == suppressedFragment_ ? *suppressedOffset_ : 0;
        suppressed.reserved = suppressed.size() - kept;
        suppressed.bytes.resize(kept);
        std::erase_if(suppressed.relocations, [&](const object::Relocation& field) { return field.offset >= kept; });
        std::erase_if(suppressed.branches, [&](const object::Branch& branch) { return branch.offset >= kept; });
        std::erase_if(suppressed.instructions, [&](uint32_t offset) { return offset >= kept; });
    }
}

void Builder::fill(uint32_t offset, Field field, Value value) {
    const bool isBranch = field == Field::InPage || field == Field::Relative;
    if (!value.isConstant() || (isBranch && !isAbsolute_)) {
        keepOffsetValid(value);
        fragment().relocations.push_back({offset, field, value});
        return;
    }
    const int address = fragment().placement.address.value_or(0) + static_cast<int>(offset);
    if (!object::store(field, value.part, value.offset, address, &fragment().bytes[offset]))
        error(field == Field::InPage ? "the short branch's target is in another page"
                                     : "the relative jump's target is out of range");
}

void Builder::emit(Field field, Value value) { fill(grow(object::sizeOf(field)), field, value); }

void Builder::emitByte(uint8_t byte) {
    const uint32_t offset = grow(1);
    fragment().bytes[offset] = byte;
}

void Builder::emitFixed(const Instruction& instruction) {
    const Encoding encoding = instructionSet_.encode(instruction.opcode);
    const uint32_t offset = grow(encoding.size);
    markInstruction(offset);
    std::copy_n(encoding.bytes.begin(), encoding.size, fragment().bytes.begin() + offset);
    for (size_t i = 0; i < encoding.slots.size(); ++i)
        if (const auto& slot = encoding.slots[i]) fill(offset + slot->offset, slot->field, instruction.operands[i]);
    if (encoding.skips != 0) skippedUntil_ = fragment().size() + encoding.skips;
}

bool Builder::emitRelaxable(const Instruction& instruction) {
    const uint32_t number = branchCount_++;
    if (isAbsolute_ || fragment().size() < skippedUntil_ || pinned_.contains(number)) return false;
    const Encoding encoding = instructionSet_.encode(instruction.opcode);
    const uint32_t offset = grow(encoding.size);
    markInstruction(offset);
    fragment().bytes[offset] = encoding.bytes[0];
    const Value target = instruction.operands[encoding.slots[0] ? 0 : 1];
    keepOffsetValid(target);
    fragment().branches.push_back({offset, target, encoding.longForm.value(), instruction.weight});
    candidates_.push_back({fragmentIndex(), offset, number});
    return true;
}

void Builder::emit(const Instruction& instruction) {
    if (!instruction.isRelaxable) return emitFixed(instruction);
    if (emitRelaxable(instruction)) return;
    const Encoding encoding = instructionSet_.encode(instruction.opcode);
    const object::LongForm form = encoding.longForm.value();
    for (int i = 0; i < form.opcodeCount; ++i) {
        emitByte(form.opcodes[i]);
        markInstruction(fragment().size() - 1);
    }
    emit(object_.cpu->addressField, instruction.operands[encoding.slots[0] ? 0 : 1]);
}

void Builder::emitBranch(const Instruction& instruction, const Instruction& shortForm) {
    const int begin = static_cast<int>(fragment().size());
    if (!emitRelaxable(shortForm)) emitFixed(instruction);
    if (instructionSet_.encode(shortForm.opcode).longForm->opcodes[0] != object_.cpu->jumpOpcode) return;
    // Jumps in a row with no label between them are a table, which is indexed by their size.
    const int end = static_cast<int>(fragment().size());
    if (lastJump_ && lastJump_->end == begin) rigidRanges_.push_back({fragmentIndex(), lastJump_->begin, end});
    lastJump_ = {fragmentIndex(), begin, end};
}

}  // namespace elfc::assemble
