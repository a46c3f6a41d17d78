// Fills an image from pieces that have their addresses.
#include "link/emit.h"

#include <algorithm>
#include <utility>

#include "object/text.h"

namespace elfc::link {
namespace {

using object::Image;

template <typename Entry>
void sortByAddress(std::vector<Entry>& entries) {
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.address < b.address; });
}

bool mayLieApart(const object::Fragment& a, const object::Fragment& b) {
    return a.placement.address || b.placement.address || a.area.name != b.area.name;
}

class Emitter {
public:
    Emitter(Image& image, const std::vector<Shape>& shapes, const LinkerSymbols& linkerSymbols,
            Diagnostics& diagnostics)
        : image_(image), shapes_(shapes), linkerSymbols_(linkerSymbols), diagnostics_(diagnostics) {}

    void emit(const std::vector<uint32_t>& pieces) {
        for (const uint32_t index : pieces) addPiece(shapes_[index]);
        storeBlocks();
        sortByAddress(image_.units);
        sortByAddress(image_.positions);
        sortByAddress(image_.operands);
        std::sort(image_.instructions.begin(), image_.instructions.end());
    }

    // Each goes to the bank that holds its piece, if any.
    void addSymbols(Resolver& resolver, const Segments& segments) {
        const auto partOf = [&](const Target& target) -> Image& {
            const auto banked = target.kind == Target::Kind::Label ? segments.find(target.piece) : segments.end();
            return banked == segments.end() ? image_
                                            : *std::ranges::find(image_.banks, banked->second, &Image::segment);
        };
        for (const object::Object* object : resolver.usedObjects()) {
            for (size_t i = 0; i < object->symbols.size(); ++i) {
                const object::Symbol& symbol = object->symbols[i];
                const bool isNumber = !symbol.fragment && symbol.value.isConstant();
                if (symbol.name.empty() || (isNumber && !symbol.isExported())) continue;
                const std::optional<Target> target = resolver.peek(*object, static_cast<object::SymbolId>(i));
                if (!target || target->kind == Target::Kind::Undefined || target->part != object::Part::Whole) continue;
                const bool isExported =
                    symbol.isExported() &&
                    resolver.find(symbol.name).value_or(Resolver::Definition{object}).object == object;
                partOf(*target).symbols.push_back(
                    {symbol.name, static_cast<uint16_t>(valueOf(*target)), isExported, !isNumber});
            }
        }
        for (const auto& [name, value] : linkerSymbols_)
            if (!image_.findSymbol(name)) image_.symbols.push_back({name, static_cast<uint16_t>(value), true, false});
        sortByAddress(image_.symbols);
        for (Image& bank : image_.banks) sortByAddress(bank.symbols);
    }

private:
    struct Block {
        int address;
        std::vector<uint8_t> bytes;
        const Piece* piece;

        int end() const { return address + static_cast<int>(bytes.size()); }
    };

    int valueOf(const Target& target) const {
        return target.kind == Target::Kind::Undefined ? linkerSymbols_.at(target.symbol->name) + target.offset
                                                      : addressOf(target, shapes_);
    }

    void addPiece(const Shape& shape) {
        const Piece& piece = shape.piece();
        const object::Fragment& fragment = *piece.fragment;
        if (shape.size() == 0) return;
        auto at = [&](int offset) { return static_cast<uint16_t>(shape.address() + offset); };
        image_.units.push_back({piece.name(), piece.place().file, fragment.section, at(0), shape.size(), piece.reason});
        for (const object::PositionMark& mark : fragment.marks)
            if (mark.offset < fragment.size())
                image_.positions.push_back({at(shape.offsetOf(mark.offset)), piece.object->positions[mark.position]});
        const bool isCopied =
            shape.address() >= image_.data.begin && shape.address() < image_.data.end && !fragment.placement.address;
        if (!object::isStored(fragment.section) && !isCopied) return;

        Shape::Contents contents = shape.contents();
        for (int offset : contents.instructions) image_.instructions.push_back(at(offset));
        for (const Shape::Patch& patch : contents.patches) {
            const Target& target = patch.target;
            if (!object::store(patch.field, target.part, valueOf(target), at(patch.offset),
                               &contents.bytes[patch.offset])) {
                diagnostics_.error(piece.place(patch.sourceOffset),
                                   "the short branch at " + object::hex(at(patch.offset - 1), 4) + " in " +
                                       object::inQuotes(piece.name()) + " cannot reach " +
                                       object::hex(valueOf(target) & 0xffff, 4));
            }
            if (target.symbol && !target.symbol->name.empty())
                image_.operands.push_back(
                    {at(patch.offset), target.part, target.symbol->name, static_cast<int16_t>(target.offset)});
        }
        if (image_.cpu->branchesInPages()) shortenJumpsInPlace(shape, contents.bytes);
        if (isCopied) contents.bytes.resize(shape.size());
        if (!contents.bytes.empty())
            blocks_.push_back({shape.address() + (isCopied ? image_.dataLoad - image_.data.begin : 0),
                               std::move(contents.bytes), &piece});
    }

    // An `lbr` whose target turned out to be in its page saves a cycle as `br`. Nothing runs its third byte.
    void shortenJumpsInPlace(const Shape& shape, std::vector<uint8_t>& bytes) const {
        const object::Fragment& fragment = *shape.piece().fragment;
        for (const object::Branch& branch : fragment.branches) {
            const int offset = shape.offsetOf(branch.offset);
            if (bytes[offset] != image_.cpu->jumpOpcode ||
                bytes[offset + 1] != (shape.address() + offset + 1) / object::pageSize)
                continue;
            bytes[offset] = fragment.bytes[branch.offset];
            bytes[offset + 1] = std::exchange(bytes[offset + 2], 0);
        }
    }

    void storeBlocks() {
        sortByAddress(blocks_);
        if (!blocks_.empty()) image_.origin = static_cast<uint16_t>(blocks_.front().address);
        const Block* previous = nullptr;
        for (const Block& block : blocks_) {
            if (previous && previous->end() > block.address) {
                diagnostics_.error(block.piece->place(), object::inQuotes(block.piece->name()) + " at " +
                                                             object::hex(block.address, 4) + " overlaps " +
                                                             object::inQuotes(previous->piece->name()) +
                                                             ", which has " + std::to_string(previous->bytes.size()) +
                                                             " bytes from " + object::hex(previous->address, 4));
                continue;
            }
            // Padding between pieces is stored too, so that a copy of the data is one block.
            const bool isApart =
                !previous || (previous->end() != block.address &&
                              (image_.segment != 0 || mayLieApart(*previous->piece->fragment, *block.piece->fragment)));
            if (isApart) image_.stored.push_back({block.address, 0});
            image_.stored.back().end = block.end();
            image_.bytes.resize(block.address - image_.origin);
            image_.bytes.insert(image_.bytes.end(), block.bytes.begin(), block.bytes.end());
            previous = &block;
        }
    }

    Image& image_;
    const std::vector<Shape>& shapes_;
    const LinkerSymbols& linkerSymbols_;
    Diagnostics& diagnostics_;
    std::vector<Block> blocks_;
};

}  // namespace

LinkerSymbols standardSymbols(const Image& image, const Options& options, int imageEnd) {
    LinkerSymbols symbols(options.definitions.begin(), options.definitions.end());
    auto define = [&](const char* name, int value) { symbols[options.symbolPrefix + name] = value; };
    define("__data_start", image.data.begin);
    define("__data_end", image.data.end);
    define("__data_size", image.data.size());
    define("__data_load", image.dataLoad);
    define("__image_end", imageEnd);
    define("__bss_start", image.zeroed.begin);
    define("__bss_end", image.zeroed.end);
    define("__bss_size", image.zeroed.size());
    define("__stack_reserve", image.stackReserve);
    define("__stack_floor", image.zeroed.end + image.stackReserve);
    return symbols;
}

void emit(Image& image, const std::vector<Shape>& shapes, Resolver& resolver, const LinkerSymbols& linkerSymbols,
          Diagnostics& diagnostics, const Segments& segments) {
    std::vector<uint32_t> unbanked;
    std::map<int, std::vector<uint32_t>> banked;
    for (uint32_t i = 0; i < shapes.size(); ++i)
        (segments.contains(i) ? banked[segments.at(i)] : unbanked).push_back(i);
    for (const auto& [segment, pieces] : banked) {
        Image& bank = image.banks.emplace_back();
        bank.cpu = image.cpu;
        bank.segment = segment;
        Emitter(bank, shapes, linkerSymbols, diagnostics).emit(pieces);
    }
    Emitter emitter(image, shapes, linkerSymbols, diagnostics);
    emitter.emit(unbanked);
    diagnostics.throwIfFailed();
    emitter.addSymbols(resolver, segments);
}

}  // namespace elfc::link
