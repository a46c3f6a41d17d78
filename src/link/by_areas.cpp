// Lays out a program that has its own start-up code, as SDCC's linker does: area after area, in the order in which the
// objects first name them. What is in no area, such as compiled code, joins the end of a standard one.
#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "link/emit.h"
#include "link/link.h"
#include "link/place.h"
#include "link/resolve.h"
#include "link/shape.h"
#include "object/areas.h"
#include "object/text.h"
#include "support/warnings.h"

namespace elfc::link {
namespace {

class AreaLinker {
public:
    AreaLinker(const Inputs& inputs, const Options& options, const AreaOptions& areaOptions, Diagnostics& diagnostics)
        : inputs_(inputs),
          options_(options),
          areaOptions_(areaOptions),
          diagnostics_(diagnostics),
          resolver_(inputs, diagnostics) {
        image_.cpu = options.cpu;
        image_.stackReserve = options.stackReserve;
    }

    object::Image link() {
        resolve();
        orderAreas();
        const LinkerSymbols names = symbols();
        resolver_.checkUndefined([&](const std::string& name) { return names.contains(name); });
        shapes_ = shapesOf(resolver_.pieces());
        sortIntoAreas();
        for (Shape& shape : shapes_) shape.shortenBranchesOut();
        // Branches only get longer, and the initial values only take more room, so this ends.
        for (bool changed = true; changed;) {
            changed = placeAreas();
            for (Shape& shape : shapes_) changed |= shape.lengthenBranchesOut(shapes_, false);
        }
        checkFits();
        warnOfFixedObjects();
        emit(image_, shapes_, resolver_, symbols(), diagnostics_, segments());
        image_.entry = image_.origin;
        return std::move(image_);
    }

private:
    using Range = object::Range;
    using Section = object::Section;

    struct Area {
        std::string name;
        std::vector<uint32_t> named{};  // the pieces that name it
        Pool joined{};                  // those that come after them
        bool isAbsolute = false;
        int segment = 0;
        Range range{};
        size_t leader = 0;  // the last area up to this one that has an address of its own
    };

    void keepAreasOf(const object::Object& object) {
        for (uint32_t i = 0; i < object.fragments.size(); ++i) {
            const object::Fragment& fragment = object.fragments[i];
            if (fragment.placement.address)
                resolver_.keep(object, i, "at a fixed address");
            else if (!fragment.area.name.empty())
                resolver_.keep(object, i, "in the area " + fragment.area.name);
        }
    }

    void resolve() {
        for (const object::Object* object : inputs_.objects) {
            if (std::ranges::count(object->imports(), options_.entry) != 0) {
                startUp_.insert(object);
                for (uint32_t i = 0; i < object->fragments.size(); ++i) resolver_.keep(*object, i, "start-up code");
            }
            keepAreasOf(*object);
            resolver_.keepRequired(*object);
        }
        // A library's module comes whole, since its parts of _INITIALIZED and _INITIALIZER must match.
        for (size_t done = 0;;) {
            resolver_.reachAll();
            if (done == resolver_.usedObjects().size()) break;
            while (done < resolver_.usedObjects().size()) keepAreasOf(*resolver_.usedObjects()[done++]);
        }
    }

    void orderAreas() {
        std::vector<const object::Object*> objects = inputs_.objects;
        objects.insert(objects.end(), resolver_.usedObjects().begin(), resolver_.usedObjects().end());
        std::vector<std::string> names{std::string(object::codeArea)};
        std::unordered_set<std::string_view> seen{object::codeArea, ""};
        for (const object::Object* object : objects) {
            ranks_.emplace(object, ranks_.size());
            for (const object::Fragment& fragment : object->fragments)
                if (seen.insert(fragment.area.name).second) names.push_back(fragment.area.name);
        }
        const auto require = [&](std::string_view name, std::string_view after) {
            if (!seen.contains(name)) names.emplace(std::ranges::find(names, after) + 1, name);
        };
        require(object::initializerArea, object::codeArea);
        require(object::dataArea, std::string(names.back()));
        require(object::initializedArea, object::dataArea);
        for (const std::string& name : names) {
            indexOf_.emplace(name, areas_.size());
            areas_.push_back({name});
        }
    }

    Area& area(std::string_view name) { return areas_[indexOf_.at(std::string(name))]; }

    // The pieces that start-up code can reach without going through the entry, and so before that has cleared anything.
    std::vector<bool> findEarlyPieces() {
        const std::vector<Piece>& pieces = resolver_.pieces();
        std::vector<bool> isEarly(pieces.size(), startUp_.empty());
        if (startUp_.empty()) return isEarly;
        const Target entry = resolver_.keep(options_.entry, "").value_or(Target{});
        std::vector<uint32_t> waiting;
        const auto reach = [&](uint32_t index) {
            if (isEarly[index] || entry.isIn(index)) return;
            isEarly[index] = true;
            waiting.push_back(index);
        };
        const auto follow = [&](const Target& target) {
            if (target.kind == Target::Kind::Label) reach(target.piece);
        };
        for (uint32_t i = 0; i < pieces.size(); ++i) {
            const object::Fragment& fragment = *pieces[i].fragment;
            if (startUp_.contains(pieces[i].object) || fragment.placement.address ||
                fragment.area.name == object::startUpArea)
                reach(i);
        }
        while (!waiting.empty()) {
            const Piece& piece = pieces[waiting.back()];
            waiting.pop_back();
            std::ranges::for_each(piece.relocations, follow);
            std::ranges::for_each(piece.branches, follow);
            if (piece.fallsInto) follow(*piece.fallsInto);
        }
        return isEarly;
    }

    void sortIntoAreas() {
        const std::vector<Piece>& pieces = resolver_.pieces();
        std::vector<uint32_t> order(pieces.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](uint32_t i) { return std::pair(ranks_.at(pieces[i].object), pieces[i].fragment); });
        const std::vector<bool> isEarly = findEarlyPieces();
        for (const uint32_t index : order) {
            const object::Fragment& fragment = *pieces[index].fragment;
            shapes_[index].setEndsInJump(pieces[index].fallsInto.has_value());
            if (fragment.placement.address) {
                fixed_.push_back(index);
                if (!fragment.area.name.empty()) area(fragment.area.name).isAbsolute = true;
            } else if (!fragment.area.name.empty()) {
                area(fragment.area.name).named.push_back(index);
            } else if (fragment.section == Section::Zeroed && !(isEarly[index] && areaOptions_.copiesData)) {
                cleared_.pieces.push_back(index);
            } else if (fragment.section == Section::Zeroed || fragment.section == Section::Data) {
                area(object::initializedArea).joined.pieces.push_back(index);
            } else if (fragment.section == Section::Uncleared) {
                area(object::dataArea).joined.pieces.push_back(index);
            } else {
                Area& code = area(object::codeArea);
                (startUp_.contains(pieces[index].object) ? code.named : code.joined.pieces).push_back(index);
            }
        }
    }

    std::vector<Range> placeFixed() {
        for (const uint32_t index : fixed_) {
            Shape& shape = shapes_[index];
            if (!shape.moveTo(*shape.piece().fragment->placement.address)) refuseConstraints(shape, diagnostics_);
        }
        std::vector<uint32_t> stored = fixed_;
        std::erase_if(stored, [&](uint32_t index) {
            const object::Fragment& fragment = *shapes_[index].piece().fragment;
            return fragment.bytes.empty() || fragment.area.segment != 0;
        });
        return obstaclesOf(stored, shapes_);
    }

    int placePool(Pool& pool, int begin, const std::vector<Range>& obstacles) {
        constexpr double bytePrice = 1;  // where branches do not depend on pages, nothing is worth padding
        pool.begin = begin;
        return pool.pieces.empty() ? begin : place(pool, shapes_, obstacles, bytePrice, diagnostics_);
    }

    int placeNamed(const Area& each) {
        int end = each.range.begin;
        for (const uint32_t index : each.named) {
            Shape& shape = shapes_[index];
            moveToFirstFit(shape, shape.piece().fragment->area.isOverlay ? each.range.begin : end, diagnostics_);
            end = std::max(end, shape.end());
        }
        return end;
    }

    // _INITIALIZER and _INITIALIZED have one length, and what joins them starts at one offset in both. True if either
    // had to grow.
    bool placeAreas() {
        const std::vector<Range> obstacles = placeFixed();
        const Range before = joinedValues_;
        for (size_t i = 0; i < areas_.size(); ++i) {
            Area& each = areas_[i];
            const auto base = areaOptions_.bases.find(each.name);
            if (base != areaOptions_.bases.end() && base->second != 0) {
                each.leader = i;
                each.segment = base->second / object::addressSpaceSize;
                each.range.begin = base->second % object::addressSpaceSize;
            } else if (i != 0) {
                each.leader = areas_[i - 1].leader;
                each.segment = areas_[i - 1].segment;
                each.range.begin = areas_[i - 1].range.end;
            }
            const int begin = each.range.begin;
            int end = placeNamed(each);
            const bool hasJoinedValues = !area(object::initializedArea).joined.pieces.empty();
            if (hasJoinedValues && (each.name == object::initializerArea || each.name == object::initializedArea)) {
                joinedValues_.begin = std::max(joinedValues_.begin, end - begin);
                end = placePool(each.joined, begin + joinedValues_.begin, {});
                joinedValues_.end = std::max(joinedValues_.end, end - begin);
                end = begin + joinedValues_.end;
            } else if (each.name == object::dataArea) {
                end = clearedEnd_ = placePool(cleared_, placePool(each.joined, end, {}), {});
            } else {
                end = placePool(each.joined, end, obstacles);
            }
            each.range.end = end;
        }
        const int variables = area(object::initializedArea).range.begin;
        image_.data = {variables + joinedValues_.begin, variables + joinedValues_.end};
        image_.dataLoad = static_cast<uint16_t>(area(object::initializerArea).range.begin + joinedValues_.begin);
        const int heap = runOf(area(object::dataArea)).end;
        image_.zeroed = {heap, heap};
        return before.begin != joinedValues_.begin || before.end != joinedValues_.end;
    }

    // The addresses of the areas that lie in one stretch with this one.
    Range runOf(const Area& member) const {
        size_t last = member.leader;
        while (last + 1 < areas_.size() && areas_[last + 1].leader == member.leader) ++last;
        return {areas_[member.leader].range.begin, areas_[last].range.end};
    }

    Segments segments() const {
        Segments segments;
        for (const Area& each : areas_) {
            if (each.segment == 0) continue;
            for (const uint32_t index : each.named) segments[index] = each.segment;
        }
        for (const uint32_t index : fixed_)
            if (const int segment = shapes_[index].piece().fragment->area.segment) segments[index] = segment;
        return segments;
    }

    [[noreturn]] static void refuseSize(const Area& first, Range run, const std::string& limit) {
        throw TooBig("the area " + first.name + " and those that follow it are too big: they take " +
                     std::to_string(run.size()) + " bytes from " + object::hex(run.begin, 4) + ", " + limit);
    }

    // Areas that the user gave addresses may share them with the variables, in another slot or bank.
    void checkFits() {
        const Area& code = area(object::codeArea);
        const Area& data = areas_[area(object::dataArea).leader];
        for (const std::string_view name :
             {object::codeArea, object::dataArea, object::initializerArea, object::initializedArea})
            if (area(name).segment != 0) throw BuildError("the area " + std::string(name) + " must lie below 10000h");
        if (areaOptions_.codeSize && runOf(code).size() > *areaOptions_.codeSize)
            refuseSize(code, runOf(code), "and --code-size allows " + std::to_string(*areaOptions_.codeSize));
        for (size_t i = 0; i < areas_.size(); ++i) {
            const Area& first = areas_[i];
            if (first.leader != i) continue;
            const Range run = runOf(first);
            if (run.end > object::addressSpaceSize) refuseSize(first, run, "which is past ffff");
            if (first.segment != 0 || run.size() == 0) continue;
            for (const Area* earlier : {&code, &data}) {
                const Range other = runOf(*earlier);
                if (earlier != &first && (earlier == &code || &first == &code) && other.begin <= run.begin &&
                    run.begin < other.end)
                    refuseSize(*earlier, other, "but " + first.name + " starts at " + object::hex(run.begin, 4));
            }
        }
    }

    // Static frames and the library's variables take room that the program does not need under SDCC.
    void warnOfFixedObjects() {
        const Range variables = runOf(area(object::dataArea));
        for (const FixedObject& fixed : options_.fixedObjects) {
            if (fixed.range.end <= area(object::dataArea).range.begin || fixed.range.begin >= variables.end) continue;
            diagnostics_.warning(Warning::OverlappingVariables, fixed.place,
                                 object::inQuotes(fixed.name) + " at " + object::hex(fixed.range.begin, 4) +
                                     " overlaps the variables, which end at " + object::hex(variables.end - 1, 4));
        }
    }

    LinkerSymbols symbols() const {
        LinkerSymbols symbols = standardSymbols(image_, options_, runOf(areas_.front()).end);
        symbols[options_.symbolPrefix + "__bss_start"] = cleared_.begin;
        symbols[options_.symbolPrefix + "__bss_size"] = clearedEnd_ - cleared_.begin;
        for (const Area& each : areas_) {
            const Range range = each.isAbsolute ? Range{} : each.range;
            symbols[std::string(object::areaStartPrefix) + each.name] = range.begin;
            symbols[std::string(object::areaLengthPrefix) + each.name] = range.size();
        }
        return symbols;
    }

    const Inputs& inputs_;
    const Options& options_;
    const AreaOptions& areaOptions_;
    Diagnostics& diagnostics_;
    Resolver resolver_;
    std::unordered_set<const object::Object*> startUp_;  // the objects that name the entry
    std::unordered_map<const object::Object*, size_t> ranks_;
    std::vector<Area> areas_;
    std::unordered_map<std::string, size_t> indexOf_;
    std::vector<Shape> shapes_;
    std::vector<uint32_t> fixed_;
    Pool cleared_;  // by the entry; it ends _DATA
    int clearedEnd_ = 0;
    Range joinedValues_;  // offsets in _INITIALIZED
    object::Image image_;
};

}  // namespace

object::Image linkByAreas(const Inputs& inputs, const Options& options, const AreaOptions& areas,
                          Diagnostics& diagnostics) {
    return AreaLinker(inputs, options, areas, diagnostics).link();
}

}  // namespace elfc::link
