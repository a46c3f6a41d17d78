// SDCC's ABI, sdcccall(1): up to two arguments in registers, the rest on the stack, and only IX kept.
#include <algorithm>

#include "cpu/z80/descriptor.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

namespace {

using Items = std::vector<assemble::Item>;
using codegen::ForeignLayout;

constexpr int returnAddressSize = 2;
constexpr int mostBytesStepped = 8;  // beyond this, a block copy or an addition is shorter

// Changes only IY and the flags.
void dropBytes(Items& items, int count, object::Features features) {
    using enum Mnemonic;
    if (features.has(reservedIy)) {
        if (count <= 2 * mostBytesStepped) {
            items.insert(items.end(), count, make(Inc, Mode::Sp));
            return;
        }
        // HL waits in the last word.
        items.insert(items.end(), {make(Push, Mode::De), make(Push, Mode::Hl), make(Ld, Mode::Hl, immediate(count + 2)),
                                   make(Add, Mode::Hl, Mode::Sp), make(Pop, Mode::De), make(Ld, Mode::AtHl, Mode::E),
                                   make(Inc, Mode::Hl), make(Ld, Mode::AtHl, Mode::D), make(Dec, Mode::Hl),
                                   make(Pop, Mode::De), make(Ld, Mode::Sp, Mode::Hl), make(Pop, Mode::Hl)});
        return;
    }
    if (count > mostBytesStepped) {
        items.insert(items.end(), {make(Mnemonic::Ld, Mode::Iy, immediate(count)),
                                   make(Mnemonic::Add, Mode::Iy, Mode::Sp), make(Mnemonic::Ld, Mode::Sp, Mode::Iy)});
        return;
    }
    for (; count > 0; count -= 2)
        items.emplace_back(count == 1 ? make(Mnemonic::Inc, Mode::Sp) : make(Mnemonic::Pop, Mode::Iy));
}

// Changes only BC and the flags.
void pushBytes(Items& items, assemble::Value from, int count) {
    if (count > mostBytesStepped) {
        items.insert(items.end(),
                     {make(Mnemonic::Ld, Mode::B, Mode::H), make(Mnemonic::Ld, Mode::C, Mode::L),
                      make(Mnemonic::Ld, Mode::Hl, immediate(-count)), make(Mnemonic::Add, Mode::Hl, Mode::Sp),
                      make(Mnemonic::Ld, Mode::Sp, Mode::Hl), make(Mnemonic::Push, Mode::Bc),
                      make(Mnemonic::Push, Mode::De), make(Mnemonic::Ex, Mode::De, Mode::Hl),
                      make(Mnemonic::Ld, Mode::Hl, immediate(from)), make(Mnemonic::Ld, Mode::Bc, immediate(count)),
                      make(Mnemonic::Ldir), make(Mnemonic::Pop, Mode::De), make(Mnemonic::Pop, Mode::Hl)});
        return;
    }
    for (; count > 0; count -= 2) {
        items.insert(items.end(),
                     {make(Mnemonic::Ld, Mode::Bc, memory(from.plus(count - 2))), make(Mnemonic::Push, Mode::Bc)});
        if (count == 1) items.emplace_back(make(Mnemonic::Inc, Mode::Sp));
    }
}

// Both parts leave the main registers as they were, since those hold arguments and results.
struct Saving {
    Items save;
    Items restore;

    void add(std::initializer_list<assemble::Item> before, std::initializer_list<assemble::Item> after) {
        save.insert(save.end(), before);
        restore.insert(restore.begin(), after);
    }
};

Saving savingFor(const codegen::Interruption& interruption, object::Features features) {
    using enum Mnemonic;
    Saving saving;
    if (interruption.runsRoutines && !features.has(reservedAlternates)) {
        const auto exchange = [&] {
            const std::initializer_list<assemble::Item> both{make(Ex, Mode::Af, Mode::AlternateAf), make(Exx)};
            saving.add(both, both);
        };
        exchange();
        for (const Mode pair : {Mode::Af, Mode::Bc, Mode::De, Mode::Hl})
            saving.add({make(Push, pair)}, {make(Pop, pair)});
        exchange();
    }
    const assemble::Instruction swapWithStack = make(Ex, Mode::AtSp, Mode::Hl);
    for (const codegen::SharedMemory& area : interruption.memory) {
        for (int offset = 0; offset < area.size; offset += 2) {
            const Operand place = memory(area.start.plus(offset));
            saving.add({make(Push, Mode::Hl), make(Ld, Mode::Hl, place), swapWithStack}, {make(Pop, Mode::Hl)});
            if (offset + 1 < area.size)
                saving.add({}, {swapWithStack, make(Ld, place, Mode::Hl)});
            else
                saving.add({}, {swapWithStack, make(Ld, Mode::H, Mode::A), make(Ld, Mode::A, Mode::L),
                                make(Ld, place, Mode::A), make(Ld, Mode::A, Mode::H)});
        }
    }
    return saving;
}

class SdccAbi final : public codegen::ForeignAbi {
public:
    SdccAbi(const codegen::Target& target, object::Features features) : target_(target), features_(features) {
        facts_.stackRegisters = facts_.calleeRegisters = target.parseRegister("bc");
    }

    const Facts& facts() const override { return facts_; }

    ForeignLayout layOut(const ir::Signature& signature) const override {
        ForeignLayout layout;
        const ir::ValueType& result = signature.result;
        const ir::Calling::Kind kind = signature.calling.kind;
        const bool usesRegisters = kind == ir::Calling::Kind::Usual || kind == ir::Calling::Kind::InRegisters;
        if (result.aggregateSize != 0 || result.width == ir::Width::Quad) {
            layout.wideResult = ForeignLayout::WideResult::PassedAddress;
            layout.stackSize = 2;
        } else if (result.width != ir::Width::None) {
            layout.result = usesRegisters ? registersFor(result.width, "de") : olderRegistersFor(result.width);
        }
        std::vector<ir::ValueType> earlier;
        for (size_t i = 0; i < signature.parameters.size(); ++i) {
            ForeignLayout::Argument& argument = layout.arguments.emplace_back();
            if (codegen::isResultAddress(signature, i)) continue;
            if (kind == ir::Calling::Kind::FastCall)
                argument.registers = olderRegistersFor(signature.parameters[i].width);
            if (usesRegisters && !signature.isVariadic())
                argument.registers = argumentRegisters(signature.parameters[i], earlier);
            earlier.push_back(signature.parameters[i]);
            if (!argument.registers.empty()) continue;
            argument.offset = layout.stackSize;
            argument.size = codegen::sizeInMemory(signature.parameters[i]);
            if (kind == ir::Calling::Kind::SmallC) argument.size = std::max(argument.size, 2);
            layout.stackSize += argument.size;
        }
        if (kind == ir::Calling::Kind::SmallC) {
            const int first = layout.wideResult == ForeignLayout::WideResult::None ? 0 : 2;
            for (ForeignLayout::Argument& argument : layout.arguments)
                argument.offset = first + layout.stackSize - argument.offset - argument.size;
        }
        const bool isFloatFunction = result.isFloat && !earlier.empty() && earlier[0].isFloat;
        layout.calleeRemovesArguments =
            signature.calling.calleeRemovesArguments ||
            (usesRegisters && !signature.isVariadic() && (codegen::sizeInMemory(result) <= 2 || isFloatFunction));
        return layout;
    }

    void carryArguments(const ir::Signature& signature, ForeignLayout& layout) const override {
        codegen::Bytes image;  // the register for each byte of the stack
        for (const CarryingPair& pair : carriersOf(layout))
            for (const codegen::Byte& half : target_.parseRegister(pair.name)) image.push_back(half);
        const auto isAggregate = [](const ir::ValueType& type) { return type.aggregateSize != 0; };
        if (layout.stackSize == 0 || layout.stackSize > static_cast<int>(image.size()) ||
            layout.wideResult != ForeignLayout::WideResult::None ||
            std::ranges::any_of(signature.parameters, isAggregate))
            return;
        layout.isCarried = true;
        for (size_t i = 0; i < layout.arguments.size(); ++i) {
            ForeignLayout::Argument& argument = layout.arguments[i];
            for (int byte = 0; argument.size != 0 && byte < ir::bytesOf(signature.parameters[i].width); ++byte)
                argument.registers.push_back(image[argument.offset + byte]);
        }
    }

    void addCallStubs(std::span<const CallStub> stubs, const Setting& setting) const override {
        for (const CallStub& stub : stubs) {
            const int size = stub.layout.stackSize;
            const bool isIndirect = stub.callee == codegen::SymbolId::None;
            if (size == 0 && !isIndirect) {
                setting.list.equates.push_back({stub.symbol, stub.callee});
                continue;
            }
            assemble::Unit& unit = setting.list.units.emplace_back();
            unit.symbol = stub.symbol;
            Items& items = unit.items;
            if (stub.layout.isCarried) {
                items = carryingStub(stub);
                continue;
            }
            const bool borrowsIx = isIndirect && size != 0 && features_.has(reservedIy);
            if (borrowsIx) items.emplace_back(make(Mnemonic::Push, Mode::Ix));
            if (isIndirect) items.emplace_back(make(Mnemonic::Push, Mode::Bc));
            if (size == 0) {
                items.emplace_back(make(Mnemonic::Ret));
                continue;
            }
            const codegen::SymbolId callee = isIndirect ? setting.list.newLabel() : stub.callee;
            if (isIndirect) items.emplace_back(make(Mnemonic::Pop, borrowsIx ? Mode::Ix : Mode::Iy));
            const bool isInFrame = target_.traits().hasStackFrames;
            pushBytes(items, {stub.arguments, isInFrame ? -size : 0}, size);
            if (isInFrame) readArgumentsFromFrame(items, stub.arguments);
            items.emplace_back(make(Mnemonic::Call, immediate(callee)));
            if (!stub.layout.calleeRemovesArguments) dropBytes(items, size, features_);
            if (borrowsIx) items.emplace_back(make(Mnemonic::Pop, Mode::Ix));
            items.emplace_back(make(Mnemonic::Ret));
            if (isIndirect)
                items.insert(items.end(),
                             {assemble::Label{callee}, make(Mnemonic::Jp, borrowsIx ? Mode::AtIx : Mode::AtIy)});
        }
    }

    void addEntry(codegen::CompiledFunction& function, const ForeignLayout& layout,
                  const codegen::Interruption& interruption, const Setting& setting) const override {
        const bool savesIx = function.changes & codegen::pairMask(ix);
        const bool removesArguments = layout.calleeRemovesArguments && layout.stackSize != 0;
        Items entry;
        if (savesIx) entry.emplace_back(make(Mnemonic::Push, Mode::Ix));
        if (layout.stackSize != 0) {
            const int offset = returnAddressSize + (savesIx ? 2 : 0) + 2;
            entry.insert(entry.end(), {make(Mnemonic::Push, Mode::Hl), make(Mnemonic::Ld, Mode::Hl, immediate(offset)),
                                       make(Mnemonic::Add, Mode::Hl, Mode::Sp), make(Mnemonic::Ld, Mode::B, Mode::H),
                                       make(Mnemonic::Ld, Mode::C, Mode::L), make(Mnemonic::Pop, Mode::Hl)});
        }
        const Saving saving = savingFor(interruption, features_);
        // A byte that has been extended into D serves callers that expect A, and those that expect DE.
        const bool isExtended = layout.result.size() == 2 && layout.result[0] == target_.parseRegister("a")[0];
        if (savesIx || removesArguments || isExtended || !saving.save.empty()) {
            const codegen::SymbolId body = setting.list.newLabel();
            entry.insert(entry.end(), saving.save.begin(), saving.save.end());
            entry.emplace_back(make(Mnemonic::Call, immediate(body)));
            if (isExtended) entry.emplace_back(make(Mnemonic::Ld, Mode::E, Mode::A));
            entry.insert(entry.end(), saving.restore.begin(), saving.restore.end());
            if (savesIx) entry.emplace_back(make(Mnemonic::Pop, Mode::Ix));
            if (removesArguments) {
                entry.emplace_back(make(Mnemonic::Pop, Mode::Bc));
                dropBytes(entry, layout.stackSize, features_);
                entry.emplace_back(make(Mnemonic::Push, Mode::Bc));
            }
            entry.insert(entry.end(), {make(Mnemonic::Ret), assemble::Label{body}});
        }
        function.surround(entry, {});
    }

private:
    struct CarryingPair {
        std::string_view name;
        Mode mode;
    };

    // The pairs that the register arguments leave free, as far as the stack arguments need them.
    std::vector<CarryingPair> carriersOf(const ForeignLayout& layout) const {
        codegen::UnitMask taken = 0;
        for (const ForeignLayout::Argument& argument : layout.arguments)
            if (argument.size == 0) taken |= codegen::unitsOf(argument.registers);
        std::vector<CarryingPair> pairs;
        for (const CarryingPair pair : {CarryingPair{"hl", Mode::Hl}, {"de", Mode::De}, {"bc", Mode::Bc}}) {
            const bool isNeeded = 2 * static_cast<int>(pairs.size()) < layout.stackSize;
            if (isNeeded && !(taken & codegen::unitsOf(target_.parseRegister(pair.name)))) pairs.push_back(pair);
        }
        return pairs;
    }

    // An odd size leaves a spare byte above the arguments.
    Items carryingStub(const CallStub& stub) const {
        const std::vector<CarryingPair> pairs = carriersOf(stub.layout);
        Items items;
        for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
            items.emplace_back(make(Mnemonic::Push, pair->mode));
        items.emplace_back(make(Mnemonic::Call, immediate(stub.callee)));
        if (!stub.layout.calleeRemovesArguments) {
            items.insert(items.end(), pairs.size(), make(Mnemonic::Pop, Mode::Bc));
        } else if (stub.layout.stackSize % 2 != 0) {
            items.emplace_back(make(Mnemonic::Inc, Mode::Sp));
        }
        items.emplace_back(make(Mnemonic::Ret));
        return items;
    }

    codegen::Bytes registersFor(ir::Width width, std::string_view word) const {
        if (width == ir::Width::Byte) return target_.parseRegister("a");
        if (width == ir::Width::Word) return target_.parseRegister(word);
        codegen::Bytes registers = target_.parseRegister("de");
        for (const codegen::Byte& high : target_.parseRegister("hl")) registers.push_back(high);
        return registers;
    }

    // L, HL or DE:HL, as in all conventions but sdcccall(1).
    codegen::Bytes olderRegistersFor(ir::Width width) const {
        codegen::Bytes registers = target_.parseRegister("hl");
        for (const codegen::Byte& high : target_.parseRegister("de")) registers.push_back(high);
        registers.resize(ir::bytesOf(width));
        return registers;
    }

    codegen::Bytes argumentRegisters(const ir::ValueType& type, std::span<const ir::ValueType> earlier) const {
        if (type.aggregateSize != 0 || type.width == ir::Width::Quad || earlier.size() > 1) return {};
        if (earlier.empty()) return registersFor(type.width, "hl");
        if (earlier[0].aggregateSize != 0 || earlier[0].width > ir::Width::Word) return {};
        if (type.width == ir::Width::Word) return target_.parseRegister("de");
        if (type.width == ir::Width::Byte && earlier[0].width == ir::Width::Byte) return target_.parseRegister("l");
        return {};
    }

    const codegen::Target& target_;
    const object::Features features_;
    Facts facts_;
};

}  // namespace

std::unique_ptr<codegen::ForeignAbi> makeForeignAbi(const codegen::Target& target, object::Features features) {
    return std::make_unique<SdccAbi>(target, features);
}

}  // namespace elfc::z80
