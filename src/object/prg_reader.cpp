// Reads `.prg` objects and libraries.
#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "object/image.h"
#include "object/payload.h"
#include "object/prg.h"
#include "object/read_limits.h"
#include "object/text.h"
#include "support/encoding.h"

namespace elfc::object {
namespace {

class PrgReader {
public:
    PrgReader(const std::string& fileName, const Cpu& cpu, ReadLimits& limits, Diagnostics& diagnostics)
        : fileName_(fileName), cpu_(cpu), diagnostics_(diagnostics), limits_(limits) {}

    std::vector<Object> read(std::string_view text) try {
        for (; !text.empty(); ++line_) {
            // Joining files on DOS or Windows can leave each one's Ctrl-Z and byte order mark inside the result.
            const size_t end = std::min(text.find_first_of("\n\r\x1a"), text.size());
            std::string_view record = trim(text.substr(0, end));
            if (record.starts_with("\xef\xbb\xbf")) record.remove_prefix(3);
            if (!record.empty()) readRecord(record);
            text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        }
        --line_;
        if (isInProc_) fail("the file ends inside the proc " + inQuotes(object_.fragments[0].name));
        finishObject();
        return std::move(objects_);
    } catch (const LimitError& error) {
        diagnostics_.error(Place{fileName_, line_, 1}, error.what());
        throw BuildError();
    }

private:
    struct Fixup {
        uint32_t line;
        int address;
        Field field;
        Value value;  // the bytes at `address` are still to be added
    };

    [[noreturn]] void fail(const std::string& cause) {
        diagnostics_.error(Place{fileName_, line_, 1}, "damaged object file: " + cause);
        throw BuildError();
    }

    int number(std::string_view& text, size_t digits = 4) {
        const std::string_view word = takeWord(text);
        if (word.empty() || word.size() > digits ||
            std::any_of(word.begin(), word.end(), [](char c) { return digitValue(c) >= 16; }))
            fail("expected a hexadecimal number of up to " + std::to_string(digits) + " digits");
        int value = 0;
        for (char digit : word) value = value * 16 + digitValue(digit);
        return value;
    }

    std::string name(std::string_view& text) {
        if (text.empty()) fail("expected a name");
        return std::string(takeWord(text));
    }

    void readRecord(std::string_view record) {
        if (record.starts_with(payloadPrefix)) return readPayloadLine(record.substr(payloadPrefix.size()));
        limits_.records.spend(1);
        hasPayload_ |= isInProc_ && endsLikePayload(record);
        if (record.starts_with(notePrefix)) return readNote(record.substr(notePrefix.size()));
        if (record[0] == ';') return;
        if (record[0] == '{') return beginProc(trim(record.substr(1)));
        if (record[0] == '}') return endProc();
        checksum_.add(record);
        std::string_view rest = record.substr(1);
        const Field word = isBigEndian_ ? Field::BigWord : Field::LittleWord;
        switch (record[0]) {
        case '.': return readDirective(rest);
        case ':': return readBytes(rest);
        case '>': return reserve(number(rest));
        case '@': object_.start = number(rest); return;
        case '=': return define(rest);
        case '+':
        case '#': return addFixup(base(), word, Part::Whole, rest);
        case '^': return addFixup(base(), Field::Byte, Part::High, rest);
        case 'v': return addFixup(base(), Field::Byte, Part::Low, rest);
        case '<': return addFixup(base(), Field::InPage, Part::Whole, rest);
        case '?':
        case '!': return addImport(word, Part::Whole, rest);
        case '/': return addImport(Field::Byte, Part::High, rest);
        case '\\': return addImport(Field::Byte, Part::Low, rest);
        default: fail("this line is not a record");
        }
    }

    void readPayloadLine(std::string_view digits) {
        if (!isInProc_) return;
        hasPayload_ = true;
        payload_ += digits;
    }

    SymbolId base() const { return isInProc_ ? SymbolId{0} : SymbolId::None; }

    void readDirective(std::string_view rest) {
        const std::string_view word = takeWord(rest);
        if (word == "big" || word == "little") {
            // Each file starts so, also inside a library.
            if (!isInProc_ && !object_.fragments.empty()) finishObject();
            isBigEndian_ = word == "big";
            if (!isInProc_) cpuName_ = unnamedCpu;
        } else if (word == "library") {
            object_.libraries.emplace_back(trim(rest.substr(0, rest.find(';'))));
        } else if (word == "requires") {
            object_.required.push_back(name(rest));
        } else if (word == "align") {
            const std::optional<int> alignment = alignmentNamed(takeWord(rest));
            if (!alignment) fail("unknown alignment");
            (isInProc_ ? object_.fragments[0].placement.alignment : nextAlignment_) = *alignment;
        }
    }

    void readNote(std::string_view rest) {
        const std::string_view word = takeWord(rest);
        if (word == "cpu") cpuName_ = rest;
        if (!isInProc_) return;
        Fragment& proc = object_.fragments[0];
        if (word == "payload") {
            hasPayload_ = true;
            if (takeWord(rest) == payloadVersion) expectedChecksum_ = rest;
        } else if (word == "private") {
            object_.symbols[0].binding = Binding::Local;
        } else if (word == "weak") {
            weakNames_.emplace(rest);
        } else if (word == "page") {
            proc.placement.withinPage = true;
        } else if (word == "at") {
            proc.placement.address = static_cast<uint16_t>(number(rest));
        } else if (word == "section") {
            for (Section section : allSections)
                if (nameOf(section) == rest) proc.section = section;
        }
    }

    Fragment& addFragment() {
        limits_.pieces.spend(1);
        return object_.fragments.emplace_back();
    }

    void beginProc(std::string_view procName) {
        if (isInProc_) fail("a proc begins inside another");
        if (procName.empty()) fail("the proc has no name");
        // Lines such as `.library` before a proc go with it, unless there is absolute code or a constant among them.
        if (!object_.fragments.empty() || !object_.symbols.empty() || object_.start) finishObject();
        Fragment& proc = addFragment();
        proc.name = procName;
        proc.placement.alignment = std::exchange(nextAlignment_, 1);
        object_.add({proc.name, Binding::Exported, 0, 0});
        isInProc_ = true;
        checksum_ = {};
        checksum_.add(procName);
        hasPayload_ = false;
        payload_.clear();
        expectedChecksum_.clear();
    }

    void endProc() {
        if (!isInProc_) fail("'}' without '{'");
        if (!isStored(object_.fragments[0].section) && !object_.fragments[0].bytes.empty())
            fail("bytes in a section that holds none");
        if (hasPayload_) checkPayload();
        finishObject();
    }

    // Either kind of line shows that there was a payload, so damage to one does not hide the other.
    void checkPayload() {
        std::optional<std::string> payload = fromBase64(payload_);
        if (payload) checksum_.add(*payload);
        if (!payload || checksum_.text() != expectedChecksum_) {
            fail("the proc " + inQuotes(object_.fragments[0].name) +
                 " does not match its checksum. Compile it again; or, if you edited it on purpose, " +
                 std::string(howToDropPayload));
        }
        object_.payload = std::move(*payload);
    }

    void readBytes(std::string_view rest) {
        int offset = number(rest);
        const int address = offset;
        if (!isInProc_) {
            const Fragment* last = object_.fragments.empty() ? nullptr : &object_.fragments.back();
            if (!last || !last->placement.address ||
                *last->placement.address + static_cast<int>(last->bytes.size()) != address)
                addFragment().placement.address = static_cast<uint16_t>(address);
            offset -= *object_.fragments.back().placement.address;
        }
        Fragment& fragment = object_.fragments.back();
        for (int i = 0; !rest.empty(); ++i) {
            if (address + i >= addressSpaceSize) fail("the bytes run past the end of memory");
            const size_t size = std::max<size_t>(fragment.bytes.size(), offset + i + 1);
            limits_.bytes.spend(size - fragment.bytes.size());
            fragment.bytes.resize(size);
            fragment.bytes[offset + i] = static_cast<uint8_t>(number(rest, 2));
            fragment.reserved = 0;
        }
    }

    void reserve(int size) {
        if (object_.fragments.empty()) addFragment();
        Fragment& fragment = object_.fragments.back();
        fragment.reserved = std::min<uint32_t>(fragment.reserved + size, addressSpaceSize);
    }

    void define(std::string_view rest) {
        Symbol symbol{name(rest), Binding::Exported, std::nullopt, {}};
        symbol.value = number(rest);
        if (isInProc_) symbol.fragment = 0;
        if (!isInProc_ || symbol.name != object_.fragments[0].name) object_.add(std::move(symbol));
    }

    void addImport(Field field, Part part, std::string_view rest) {
        const auto [entry, isNew] = imports_.try_emplace(name(rest));
        if (isNew) entry->second = object_.add({entry->first, Binding::Imported, std::nullopt, {}});
        addFixup(entry->second, field, part, rest);
    }

    void addFixup(SymbolId symbol, Field field, Part part, std::string_view rest) {
        const int address = number(rest);
        const int low = part == Part::High && !rest.empty() ? number(rest, 2) : 0;
        if (symbol != SymbolId::None) fixups_.push_back({line_, address, field, {symbol, low, part}});
    }

    void applyFixups() {
        std::vector<Fragment*> byAddress;
        for (Fragment& fragment : object_.fragments)
            if (!fragment.bytes.empty()) byAddress.push_back(&fragment);
        auto startOf = [&](const Fragment* fragment) {
            return isInProc_ ? 0 : fragment->placement.address.value_or(0);
        };
        std::stable_sort(byAddress.begin(), byAddress.end(),
                         [&](const Fragment* a, const Fragment* b) { return startOf(a) < startOf(b); });
        std::stable_sort(fixups_.begin(), fixups_.end(),
                         [](const Fixup& a, const Fixup& b) { return a.address < b.address; });
        size_t next = 0;
        for (Fixup& fixup : fixups_) {
            while (next < byAddress.size() && startOf(byAddress[next]) <= fixup.address) ++next;
            Fragment* fragment = next == 0 ? nullptr : byAddress[next - 1];
            const int offset = fragment ? fixup.address - startOf(fragment) : 0;
            if (!fragment || offset + sizeOf(fixup.field) > static_cast<int>(fragment->bytes.size())) {
                line_ = fixup.line;
                fail("there are no bytes at " + hex(fixup.address, 4) + " to relocate");
            }
            fixup.value.offset += storedOffset(fixup, &fragment->bytes[offset]);
            fragment->relocations.push_back({static_cast<uint32_t>(offset), fixup.field, fixup.value});
        }
    }

    static int storedOffset(const Fixup& fixup, const uint8_t* bytes) {
        if (fixup.field == Field::BigWord) return bytes[0] << 8 | bytes[1];
        if (fixup.field == Field::LittleWord) return bytes[1] << 8 | bytes[0];
        // The assembler has checked that a short branch's target is in the same 256 bytes of the proc.
        if (fixup.field == Field::InPage) return (fixup.address & 0xff00) | bytes[0];
        return fixup.value.part == Part::High ? bytes[0] << 8 : bytes[0];
    }

    void finishObject() {
        applyFixups();
        for (Symbol& symbol : object_.symbols)
            if (symbol.isExported() && weakNames_.contains(symbol.name)) symbol.binding = Binding::Weak;
        weakNames_.clear();
        Object object = std::exchange(object_, {});
        object.name = fileName_;
        object.cpu = &cpu_;
        if (!object.fragments.empty() || !object.symbols.empty() || object.start || !object.libraries.empty() ||
            !object.required.empty()) {
            requireCpu(cpu_, cpuName_, fileName_, diagnostics_);
            objects_.push_back(std::move(object));
        }
        imports_ = {};
        fixups_.clear();
        isInProc_ = false;
    }

    const std::string& fileName_;
    const Cpu& cpu_;
    Diagnostics& diagnostics_;
    ReadLimits& limits_;
    std::vector<Object> objects_;
    uint32_t line_ = 1;
    std::string_view cpuName_ = unnamedCpu;
    bool isBigEndian_ = false;
    int nextAlignment_ = 1;

    Object object_;
    bool isInProc_ = false;
    std::unordered_map<std::string, SymbolId> imports_;
    std::set<std::string> weakNames_;
    std::vector<Fixup> fixups_;
    Checksum checksum_;
    bool hasPayload_ = false;
    std::string payload_;
    std::string expectedChecksum_;
};

}  // namespace

std::vector<Object> readPrg(const std::string& fileName, std::string_view text, const Cpu& cpu, ReadLimits& limits,
                            Diagnostics& diagnostics) {
    refuseUtf16(fileName, text);
    return PrgReader(fileName, cpu, limits, diagnostics).read(text);
}

}  // namespace elfc::object
