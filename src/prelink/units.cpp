// Settles the size of every branch in the library, so that the native linker only has to place units.
#include "prelink/units.h"

#include <algorithm>
#include <array>
#include <utility>

#include "link/resolve.h"
#include "link/shape.h"
#include "native/link/library_format.h"

namespace elfc::prelink {
namespace {

using Form = Reference::Form;

// The names of the units before ENTRY_UNIT.
constexpr std::array<std::string_view, ENTRY_UNIT> linkersNames{
    "Cmain", "C__bss_start", "C__bss_end", "__stack_ceiling", "__most_return_pages", "__uses_elfio"};

size_t linkersUnit(std::string_view name) { return std::ranges::find(linkersNames, name) - linkersNames.begin(); }

// A unit that fits in a page keeps its short branches and must stay in one. A larger one gets long branches, unless it
// needs to know its place in a page anyway.
unsigned settle(link::Shape& shape, Diagnostics& diagnostics) {
    const link::Piece& piece = shape.piece();
    shape.setEndsInJump(piece.fallsInto.has_value());
    const object::Placement& placement = piece.fragment->placement;
    if (!shape.moveTo(placement.address.value_or(0))) link::refuseConstraints(shape, diagnostics);
    if (placement.address == TABLE_ADDRESS) return PLACE_AT_TABLE;
    if (placement.address) throw BuildError("'" + piece.name() + "' has a fixed address");
    if (placement.alignment > 1) return PLACE_AT_PAGE;
    if (!shape.dependsOnPage()) return PLACE_ANYWHERE;
    if (shape.size() <= object::pageSize) return PLACE_IN_PAGE;
    link::Shape lengthened = shape;
    lengthened.lengthenAll();
    if (lengthened.dependsOnPage()) return PLACE_AT_PAGE;
    shape = lengthened;
    shape.moveTo(0);
    return PLACE_ANYWHERE;
}

// Start-up stores a few words before it clears the zeroed variables, so those lie in the file.
bool isZeroed(const object::Fragment& fragment) {
    return fragment.section == object::Section::Zeroed ||
           (fragment.section == object::Section::Uncleared && fragment.size() > 2);
}

class UnitMaker {
public:
    UnitMaker(const link::Inputs& inputs, Diagnostics& diagnostics)
        : diagnostics_(diagnostics), resolver_(inputs, diagnostics) {}

    Library make(const std::vector<std::string>& exports) {
        // Following one name at a time keeps the units of a function together in the file.
        resolver_.keep("C__entry", "");
        std::map<std::string, link::Target> targets;
        for (const std::string& name : exports) {
            resolver_.reachAll();
            const std::optional<link::Target> target = resolver_.keep(name, "");
            if (!target) throw BuildError("nothing defines '" + name + "'");
            if (target->kind != link::Target::Kind::Number) targets.emplace(name, *target);
        }
        resolver_.reachAll();
        resolver_.checkUndefined([](const std::string& name) { return linkersUnit(name) != ENTRY_UNIT; });

        shapes_ = link::shapesOf(resolver_.pieces());
        library_.units.resize(ENTRY_UNIT + shapes_.size());
        for (size_t i = 0; i < shapes_.size(); ++i)
            library_.units[ENTRY_UNIT + i].flags = settle(shapes_[i], diagnostics_);
        for (size_t i = 0; i < shapes_.size(); ++i) fill(library_.units[ENTRY_UNIT + i], shapes_[i]);
        for (const auto& [name, target] : targets) library_.names[name] = addressOf(target);
        noteStackOfCallers(addressOf(*resolver_.keep("C__caller_page", "")));
        return std::move(library_);
    }

private:
    Address addressOf(const link::Target& target) const {
        if (target.kind == link::Target::Kind::Undefined) return {linkersUnit(target.symbol->name), target.offset};
        return {ENTRY_UNIT + target.piece, link::addressOf(target, shapes_) - shapes_[target.piece].address()};
    }

    void fill(Unit& unit, const link::Shape& shape) const {
        unit.name = shape.piece().name();
        unit.size = shape.size();
        if (isZeroed(*shape.piece().fragment)) {
            unit.flags |= UNIT_IS_ZEROED;
            return;
        }
        link::Shape::Contents contents = shape.contents();
        unit.bytes = std::move(contents.bytes);
        unit.bytes.resize(unit.size);
        for (const link::Shape::Patch& patch : contents.patches) addPatch(unit, patch);
    }

    void addPatch(Unit& unit, const link::Shape::Patch& patch) const {
        using object::Field;
        const object::Part part = patch.target.part;
        if (patch.target.kind == link::Target::Kind::Number) {
            static_cast<void>(object::store(patch.field, part, patch.target.offset, 0, &unit.bytes[patch.offset]));
            return;
        }
        const Address target = addressOf(patch.target);
        if (patch.field == Field::InPage && &library_.units[target.unit] != &unit)
            throw BuildError("a short branch leaves '" + unit.name + "'");
        const auto add = [&](int offset, Form form) { unit.references.push_back({offset, form, target}); };
        if (part != object::Part::Whole || object::sizeOf(patch.field) == 1) {
            add(patch.offset + (patch.field == Field::BigWord), part == object::Part::High ? Form::High : Form::Low);
        } else if (patch.field == Field::BigWord) {
            add(patch.offset, Form::Word);
        } else {
            add(patch.offset, Form::Low);
            add(patch.offset + 1, Form::High);
        }
    }

    std::vector<bool> unitsThatReach(size_t goal) const {
        std::vector<bool> reaches(library_.units.size());
        reaches[goal] = true;
        const auto leadsThere = [&](const Reference& reference) { return reaches[reference.target.unit]; };
        for (bool isGrowing = true; isGrowing;) {
            isGrowing = false;
            for (size_t i = 0; i < reaches.size(); ++i) {
                if (reaches[i] || std::ranges::none_of(library_.units[i].references, leadsThere)) continue;
                reaches[i] = isGrowing = true;
            }
        }
        return reaches;
    }

    // malloc must know where the expression stack is, but inside the library R7 has another use.
    void noteStackOfCallers(Address variable) {
        const std::vector<bool> mayAllocate = unitsThatReach(variable.unit);
        for (auto& [name, address] : library_.names) {
            if (!mayAllocate[address.unit]) continue;
            // load rf,variable; ghi r7; str rf; lbr address
            const std::vector<uint8_t> bytes{0xF8, 0, 0xAF, 0xF8, 0, 0xBF, 0x97, 0x5F, 0xC0, 0, 0};
            library_.units.push_back({name,
                                      PLACE_ANYWHERE,
                                      static_cast<int>(bytes.size()),
                                      bytes,
                                      {{1, Form::Low, variable}, {4, Form::High, variable}, {9, Form::Word, address}}});
            address = {library_.units.size() - 1, 0};
        }
    }

    Diagnostics& diagnostics_;
    link::Resolver resolver_;
    std::vector<link::Shape> shapes_;
    Library library_;
};

}  // namespace

Library makeUnits(const link::Inputs& inputs, const std::vector<std::string>& exports, Diagnostics& diagnostics) {
    return UnitMaker(inputs, diagnostics).make(exports);
}

}  // namespace elfc::prelink
