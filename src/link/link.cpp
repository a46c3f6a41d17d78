// Lays a program out in memory: its sections, the linker's own symbols, and whether it fits.
#include "link/link.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "link/emit.h"
#include "link/pack.h"
#include "link/place.h"
#include "link/resolve.h"
#include "link/shape.h"
#include "object/text.h"

namespace elfc::link {
namespace {

using object::Range;
using object::Section;

// In a larger 1802 program, too few branches between pieces stay in their page to pay for further rounds of placing.
constexpr int smallProgramSize = 1024;
constexpr int roundLimit = 8;
// Compiled code runs about this many cycles for each branch.
constexpr double cyclesPerBranch = 16;

class Linker {
public:
    Linker(const Inputs& inputs, const Options& options, Diagnostics& diagnostics)
        : inputs_(inputs), options_(options), diagnostics_(diagnostics), resolver_(inputs, diagnostics) {
        image_.cpu = options.cpu;
        image_.stackReserve = options.stackReserve;
        image_.memoryEnd = options.ram.value_or(options.program).end;
    }

    object::Image link() {
        const Target entry = resolve();
        shapes_ = shapesOf(resolver_.pieces());
        if (options_.findDetour) takeDetours();
        sortIntoPools(entry);
        checkLeastSizes();
        layOut();
        checkFits();
        image_.entry = static_cast<uint16_t>(addressOf(entry, shapes_));
        emit(image_, shapes_, resolver_, linkerSymbols(), diagnostics_, segments_);
        if (options_.packsData) {
            packData(image_);
            checkImageFits(image_.origin + static_cast<int>(image_.bytes.size()));
        }
        return std::move(image_);
    }

private:
    Target keepRoot(const std::string& name, const std::string& reason) {
        const std::optional<Target> target = resolver_.keep(name, reason);
        if (target && target->kind != Target::Kind::Undefined) return *target;
        diagnostics_.error(Place{}, "undefined symbol " + object::inQuotes(name));
        throw BuildError();
    }

    Target resolve() {
        const Target entry = keepRoot(options_.entry, "the entry point");
        for (const std::string& name : options_.roots) keepRoot(name, "always kept");
        std::unordered_set<const object::Fragment*> inSections;
        for (const Region& region : options_.regions)
            if (!region.segment) inSections.insert(region.fragments.begin(), region.fragments.end());
        for (const object::Object* object : inputs_.objects) {
            for (uint32_t i = 0; i < object->fragments.size(); ++i)
                if (object->fragments[i].placement.address || inSections.contains(&object->fragments[i]))
                    resolver_.keep(*object, i, "at a fixed address");
            resolver_.keepRequired(*object);
        }
        const std::optional<Target> reserve =
            resolver_.keep(options_.symbolPrefix + "__stack_reserve", "the stack's size");
        if (reserve && reserve->kind == Target::Kind::Number) image_.stackReserve = reserve->offset;
        resolver_.reachAll();
        const LinkerSymbols names = linkerSymbols();
        resolver_.checkUndefined([&](const std::string& name) { return names.contains(name); });
        return entry;
    }

    void takeDetours() {
        for (Shape& shape : shapes_)
            shape.takeDetour(options_.findDetour(*shape.piece().object, *shape.piece().fragment, diagnostics_));
        diagnostics_.throwIfFailed();
    }

    LinkerSymbols linkerSymbols() const { return standardSymbols(image_, options_, imageEnd_); }

    void sortIntoPools(const Target& entry) {
        std::unordered_map<const object::Object*, size_t> rank;
        for (const object::Object* object : resolver_.usedObjects()) rank.emplace(object, rank.size());
        const std::vector<Piece>& pieces = resolver_.pieces();
        auto sourceOrder = [&](uint32_t i) {
            return std::pair(rank[pieces[i].object], pieces[i].fragment - pieces[i].object->fragments.data());
        };
        std::vector<uint32_t> order(pieces.size());
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return sourceOrder(a) < sourceOrder(b); });
        std::unordered_map<const object::Fragment*, size_t> regionOf;
        for (size_t i = 0; i < options_.regions.size(); ++i)
            for (const object::Fragment* fragment : options_.regions[i].fragments) regionOf[fragment] = i;
        regions_.resize(options_.regions.size());
        for (uint32_t index : order) {
            const object::Fragment& fragment = *pieces[index].fragment;
            if (const auto region = regionOf.find(&fragment); region != regionOf.end()) {
                regions_[region->second].pieces.push_back(index);
                const std::optional<int> segment = options_.regions[region->second].segment;
                if (segment)
                    segments_[index] = *segment;
                else
                    anchored_.push_back(index);
                continue;
            }
            Pool* pool = fragment.section == Section::Zeroed      ? &zeroed_
                         : fragment.section == Section::Uncleared ? &uncleared_
                                                                  : &program_;
            if (fragment.section == Section::Data && options_.ram) pool = &data_;
            if (pool == &program_ && options_.runsFromRam && !entry.isIn(index)) pool = &data_;
            if (fragment.placement.address) anchored_.push_back(index);
            (fragment.placement.address ? fixed_ : pool->pieces).push_back(index);
            if (entry.isIn(index) && pool == &program_ && !fragment.placement.address) program_.first = index;
        }
    }

    int leastSize(const Pool& pool) const {
        int64_t size = 0;
        for (uint32_t index : pool.pieces) size += shapes_[index].piece().fragment->size();
        return static_cast<int>(std::min<int64_t>(size, 1 << 28));
    }

    // A program may grow by two percent to run one percent faster.
    double bytePrice() const {
        double weight = 0;
        for (const Piece& piece : resolver_.pieces())
            for (const object::Branch& branch : piece.fragment->branches) weight += branch.weight * piece.calls;
        if (options_.goal == Goal::Size) return std::max(weight, 1.0);
        return std::max(2.0, weight * cyclesPerBranch / std::max(leastSize(program_), smallProgramSize) / 2);
    }

    // Branches between pieces start short and are only ever lengthened, so the rounds end.
    void layOut() {
        const double price = bytePrice();
        if (!options_.cpu->branchesInPages() || leastSize(program_) <= smallProgramSize)
            for (Shape& shape : shapes_) shape.shortenBranchesOut();
        for (int round = 1, changed = true; changed; ++round) {
            placePools(price);
            changed = false;
            for (Shape& shape : shapes_) changed |= shape.lengthenBranchesOut(shapes_, false);
            for (Shape& shape : shapes_)
                if (changed && round >= roundLimit) shape.lengthenBranchesOut(shapes_, true);
        }
    }

    std::vector<Range> placeFixed() {
        for (uint32_t index : fixed_) {
            Shape& shape = shapes_[index];
            shape.setEndsInJump(shape.piece().fallsInto.has_value());
            if (!shape.moveTo(*shape.piece().fragment->placement.address)) refuseConstraints(shape, diagnostics_);
        }
        return obstaclesOf(anchored_, shapes_);
    }

    static int firstGap(const std::vector<Range>& obstacles, int address, int size) {
        for (Range obstacle : obstacles)
            if (address < obstacle.end && address + size > obstacle.begin) address = obstacle.end;
        return address;
    }

    void placePools(double price) {
        for (size_t i = 0; i < regions_.size(); ++i) {
            regions_[i].begin = options_.regions[i].range.begin;
            if (!regions_[i].pieces.empty()) place(regions_[i], shapes_, {}, price, diagnostics_);
        }
        const std::vector<Range> obstacles = placeFixed();
        auto placeFrom = [&](Pool& pool, int begin) {
            pool.begin = begin;
            return pool.pieces.empty() ? begin : place(pool, shapes_, obstacles, price, diagnostics_);
        };
        const int codeEnd = imageEnd_ = placeFrom(program_, options_.program.begin);
        // Variables and the heap come after fixed bytes in the program's region, which start-up must not clear.
        for (uint32_t index : anchored_)
            if (!shapes_[index].piece().fragment->bytes.empty()) imageEnd_ = std::max(imageEnd_, shapes_[index].end());
        const int dataBegin = options_.ram ? options_.data.value_or(*options_.ram).begin : imageEnd_;
        image_.data = {dataBegin, placeFrom(data_, dataBegin)};
        const int dataLoad = !options_.ram        ? dataBegin
                             : options_.packsData ? imageEnd_
                                                  : firstGap(obstacles, codeEnd, image_.data.size());
        image_.dataLoad = static_cast<uint16_t>(dataLoad);
        imageEnd_ = std::max(imageEnd_, dataLoad + image_.data.size());
        image_.zeroed.begin = placeFrom(uncleared_, options_.data ? options_.ram->begin : image_.data.end);
        image_.zeroed.end = placeFrom(zeroed_, image_.zeroed.begin);
        // What lies before the first zeroed piece is padding.
        if (!zeroed_.pieces.empty()) image_.zeroed.begin = image_.zeroed.end;
        for (uint32_t index : zeroed_.pieces)
            image_.zeroed.begin = std::min(image_.zeroed.begin, shapes_[index].address());
    }

    // A program that is far too large is refused before any time goes into placing it.
    void checkLeastSizes() {
        const int total = leastSize(program_) + leastSize(data_) + leastSize(uncleared_) + leastSize(zeroed_);
        if (!segments_.empty()) checkImageFits(options_.program.begin + leastSize(program_) + leastSize(data_));
        if (total > object::addressSpaceSize)
            refuseSize("the program", total, options_.ram ? Range{0, object::addressSpaceSize} : options_.program);
    }

    void checkImageFits(int end) {
        if (end > options_.program.end) refuseSize(options_.imageName, end - options_.program.begin, options_.program);
    }

    void checkFits() {
        for (size_t i = 0; i < regions_.size(); ++i) {
            const Region& region = options_.regions[i];
            int end = region.range.begin;
            for (uint32_t index : regions_[i].pieces) end = std::max(end, shapes_[index].end());
            if (end > region.range.end) refuseSize(region.name, end - region.range.begin, region.range, &regions_[i]);
        }
        for (uint32_t index : anchored_) {
            const Shape& shape = shapes_[index];
            const bool isOutside = shape.address() < options_.program.begin || shape.end() > options_.program.end;
            if (shape.piece().fragment->bytes.empty() || !isOutside) continue;
            diagnostics_.error(shape.piece().place(), object::inQuotes(shape.piece().name()) +
                                                          " lies outside the program's memory, " +
                                                          describe(options_.program));
        }
        diagnostics_.throwIfFailed();
        if (options_.ram) checkImageFits(options_.packsData ? imageEnd_ - image_.data.size() : imageEnd_);
        if (options_.data && image_.data.end > options_.data->end)
            refuseSize("the initialised data", image_.data.size(), *options_.data);
        const Range memory = options_.ram.value_or(options_.program);
        const int needed = image_.zeroed.end + image_.stackReserve + options_.heapReserve - memory.begin;
        if (needed > memory.size())
            refuseSize(options_.ram ? "the data, with the stack," : "the program, with its data and stack,", needed,
                       memory);
        if (!options_.ram)
            checkFixedObjects({memory.begin - options_.headerSize, memory.begin + needed + options_.stackMargin});
    }

    void checkFixedObjects(Range taken) {
        for (const FixedObject& fixed : options_.fixedObjects) {
            if (fixed.range.end <= taken.begin || fixed.range.begin >= taken.end) continue;
            diagnostics_.error(fixed.place, object::inQuotes(fixed.name) + " at " + describe(fixed.range) +
                                                " overlaps the program, which takes " + describe(taken) +
                                                " with its data and stack");
        }
        diagnostics_.throwIfFailed();
    }

    static std::string describe(Range range) {
        return object::hex(range.begin, 4) + "-" + object::hex(range.end - 1, 4);
    }

    [[noreturn]] void refuseSize(const std::string& what, int needed, Range memory, const Pool* pool = nullptr) {
        std::vector<uint32_t> parts = pool ? pool->pieces : std::vector<uint32_t>();
        for (uint32_t i = 0; !pool && i < shapes_.size(); ++i)
            if (!segments_.contains(i)) parts.push_back(i);
        const auto sizeOf = [&](uint32_t index) { return shapes_[index].piece().fragment->size(); };
        const Piece& largest = shapes_[std::ranges::max(parts, {}, sizeOf)].piece();
        TooBig error(what + " is too big for memory: it needs " + std::to_string(needed) + " bytes, and " +
                         describe(memory) + " has " + std::to_string(memory.size()) + "; the largest part is " +
                         object::inQuotes(largest.name()) + " (" + std::to_string(largest.fragment->size()) + " bytes)",
                     largest.place());
        double code = 1;
        for (const uint32_t index : parts)
            if (shapes_[index].piece().fragment->section == object::Section::Code) code += sizeOf(index);
        error.excess = (needed - memory.size()) / code;
        throw TooBig(error);
    }

    const Inputs& inputs_;
    const Options& options_;
    Diagnostics& diagnostics_;
    Resolver resolver_;
    std::vector<Shape> shapes_;
    std::vector<uint32_t> fixed_;
    std::vector<uint32_t> anchored_;  // those, and the pieces of regions that are always mapped
    std::vector<Pool> regions_;
    Segments segments_;
    Pool program_, data_, uncleared_, zeroed_;
    object::Image image_;
    int imageEnd_ = 0;
};

}  // namespace

object::Image link(const Inputs& inputs, const Options& options, Diagnostics& diagnostics) {
    return Linker(inputs, options, diagnostics).link();
}

}  // namespace elfc::link
