// The text format of the ASxxxx assemblers, as SDCC writes it.
#include <algorithm>
#include <charconv>
#include <optional>
#include <system_error>
#include <utility>

#include "object/read_limits.h"
#include "object/rel.h"
#include "object/rel_format.h"
#include "object/text.h"

namespace elfc::object {
namespace {

class RelReader {
public:
    RelReader(const std::string& name, std::string module, const Cpu& cpu, ReadLimits& limits, Diagnostics& diagnostics)
        : module_(std::move(module)), limits_(limits), diagnostics_(diagnostics) {
        object_.name = name;
        object_.cpu = &cpu;
        object_.isFromSdcc = true;
    }

    Object read(std::string_view text) try {
        limits_.pieces.spend(1);
        while (!text.empty()) {
            ++line_;
            limits_.records.spend(1);
            rest_ = trim(takeLine(text));
            const std::string_view kind = word();
            if (line_ == 1) {
                expect(kind == "XL2" || kind == "XL3" || kind == "XL4", "this is not an object for the Z80");
                addressSize_ = kind[2] - '0';
            } else if (kind == "O") {
                readOptions();
            } else if (kind == "A") {
                readArea();
            } else if (kind == "S") {
                readSymbol();
            } else if (kind == "T") {
                data_ = bytes();
            } else if (kind == "R") {
                readRelocations();
            } else {
                expect(kind.empty() || kind == "H" || kind == "M" || kind[0] == ';', "unknown kind of line");
            }
        }
        for (Fragment& fragment : object_.fragments)
            std::ranges::stable_sort(fragment.relocations, {}, &Relocation::offset);
        return std::move(object_);
    } catch (const LimitError& error) {
        diagnostics_.error(Place{object_.name, line_, 1}, error.what());
        throw BuildError();
    }

private:
    struct Area {
        std::string name;
        std::optional<int> address;
        SymbolId start;
    };

    void expect(bool holds, const std::string& cause) const {
        if (holds) return;
        diagnostics_.error(Place{object_.name, line_, 1}, cause);
        throw BuildError();
    }

    std::string_view word() {
        const std::string_view taken = takeWord(rest_);
        rest_ = trim(rest_);
        return taken;
    }

    int number(std::string_view digits, uint32_t mask = 0xFFFF) const {
        uint32_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
        expect(error == std::errc() && end == digits.data() + digits.size(), "expected a hexadecimal number");
        return static_cast<int>(value & mask);
    }

    int field(std::string_view name, uint32_t mask = 0xFFFF) {
        expect(word() == name, "expected '" + std::string(name) + "'");
        return number(word(), mask);
    }

    std::vector<uint8_t> bytes() {
        std::vector<uint8_t> list;
        while (!rest_.empty()) list.push_back(static_cast<uint8_t>(number(word())));
        return list;
    }

    int wordAt(const std::vector<uint8_t>& list, size_t at) const {
        expect(at + 1 < list.size(), "the line ends too soon");
        return list[at] | list[at + 1] << 8;
    }

    // SDCC 4.2 does not name its convention. Versions before it wrote addresses of two bytes, and had only number 0.
    void readOptions() {
        expect(word() == "-mz80", "this is not an object for the Z80");
        const std::string_view convention = word();
        if (convention == "sdcccall(0)" || addressSize_ == 2) object_.sdccCall = 0;
        if (convention == "sdcccall(1)") object_.sdccCall = 1;
    }

    void readArea() {
        limits_.pieces.spend(1);
        Area& area = areas_.emplace_back();
        area.name = word();
        const int size = field("size");
        const int flags = field("flags");
        const int address = (flags & rel::absoluteFlag) && !rest_.empty() ? field("addr", 0x7FFFFFFF) : 0;
        if (flags & rel::absoluteFlag) area.address = address % addressSpaceSize;
        area.start = object_.add({"", Binding::Local, static_cast<uint32_t>(object_.fragments.size()), {}});
        Fragment& fragment = object_.fragments.emplace_back();
        fragment.name = module_ + ":" + area.name;
        fragment.placement.address = area.address;
        fragment.area = {area.name, (flags & rel::overlayFlag) != 0, static_cast<uint16_t>(address / addressSpaceSize)};
        fragment.reserved = size;
    }

    void readSymbol() {
        Symbol symbol;
        symbol.name = word();
        const std::string_view state = word();
        expect(state.starts_with("Def") || state.starts_with("Ref"), "expected 'Def' or 'Ref'");
        if (state.starts_with("Def")) {
            symbol.binding = symbol.name == ".__.ABS." ? Binding::Local : Binding::Exported;
            symbol.value = number(state.substr(3));
            if (!areas_.empty() && !areas_.back().address) {
                symbol.fragment = static_cast<uint32_t>(areas_.size() - 1);
                expect(symbol.value.offset <= static_cast<int>(object_.fragments.back().size()),
                       "the symbol lies outside its area");
            } else if (symbol.binding == Binding::Exported) {
                symbol.binding = Binding::Weak;  // a header may give many modules the same port or address
            }
        }
        symbols_.push_back(object_.add(std::move(symbol)));
    }

    // The line before this one holds an address and the bytes. A byte's relocation may have a whole address there.
    void readRelocations() {
        const std::vector<uint8_t> entries = bytes();
        const auto areaIndex = static_cast<size_t>(wordAt(entries, 2));
        expect(areaIndex < areas_.size(), "there is no such area");
        Fragment& fragment = object_.fragments[areaIndex];
        int offset = wordAt(data_, 0) - areas_[areaIndex].address.value_or(0);
        size_t done = addressSize_;
        const auto put = [&](uint8_t byte) {
            expect(offset >= 0 && offset < static_cast<int>(fragment.size()), "the bytes lie outside their area");
            const int more = std::max(offset + 1 - static_cast<int>(fragment.bytes.size()), 0);
            limits_.bytes.spend(more);
            fragment.bytes.resize(fragment.bytes.size() + more);
            fragment.reserved -= more;
            fragment.bytes[offset++] = byte;
        };
        for (size_t at = 4; at < entries.size(); at += 4) {
            int mode = entries[at];
            if ((mode & 0xF0) == 0xF0 && at + 1 < entries.size()) mode = (mode & 0x0F) << 8 | entries[++at];
            const auto index = static_cast<size_t>(wordAt(entries, at + 2));
            expect(index < (mode & rel::IsOfSymbol ? symbols_.size() : areas_.size()),
                   "there is no such symbol or area");
            expect(!(mode & rel::IsThirdByte), "addresses of more than 16 bits are not supported");
            const size_t place = entries[at + 1];
            const size_t width = !(mode & rel::IsByte) ? 2 : mode & rel::IsWide ? addressSize_ : 1;
            expect(place >= done && place + width <= data_.size(), "the relocation lies outside its bytes");
            while (done < place) put(data_[done++]);
            const int addend = width == 1 ? data_[place] : static_cast<int16_t>(wordAt(data_, place));
            Value value = mode & rel::IsOfSymbol  ? Value(symbols_[index], addend)
                          : areas_[index].address ? Value(addend & 0xFFFF)
                                                  : Value(areas_[index].start, addend);
            const Field kind = !(mode & rel::IsByte)    ? Field::LittleWord
                               : mode & rel::IsRelative ? Field::Relative
                                                        : Field::Byte;
            if (kind == Field::Byte) value = mode & rel::IsHigh ? value.high() : value.low();
            limits_.records.spend(1);
            fragment.relocations.push_back({static_cast<uint32_t>(offset), kind, value});
            for (int i = 0; i < sizeOf(kind); ++i) put(0);
            done += width;
        }
        while (done < data_.size()) put(data_[done++]);
    }

    const std::string module_;
    ReadLimits& limits_;
    Diagnostics& diagnostics_;
    Object object_;
    uint32_t line_ = 0;
    std::string_view rest_;
    size_t addressSize_ = 2;
    std::vector<Area> areas_;  // one for each fragment
    std::vector<SymbolId> symbols_;
    std::vector<uint8_t> data_;
};

}  // namespace

Object readRel(const std::string& fileName, const std::string& module, std::string_view text, const Cpu& cpu,
               ReadLimits& limits, Diagnostics& diagnostics) {
    requireCpu(cpu, "z80", fileName, diagnostics);
    return RelReader(fileName, module, cpu, limits, diagnostics).read(text);
}

}  // namespace elfc::object
