// The statements of assembly text that are not instructions: data, procs, exports, and notes for the linker.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <utility>

#include "assemble/text_assembler.h"
#include "object/text.h"
#include "support/warnings.h"

namespace elfc::assemble {
namespace {

constexpr size_t procNameLimit = 255;  // each line's position holds a copy of it

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

// Names with commas or blanks between them.
std::vector<std::string> namesIn(std::string_view list) {
    std::string spaced(list);
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    std::vector<std::string> names;
    for (std::string_view rest = object::trim(spaced); !rest.empty();) names.emplace_back(object::takeWord(rest));
    if (names.empty()) throw SyntaxError("expected a name");
    return names;
}

int alignmentOf(std::string_view word) {
    const std::optional<int> alignment = object::alignmentNamed(word);
    if (!alignment) throw SyntaxError("the alignment must be word, dword, qword, para, 32, 64, 128 or page");
    return *alignment;
}

int checkedAlignment(int alignment) {
    if (alignment < 1 || alignment > object::pageSize || !std::has_single_bit(static_cast<unsigned>(alignment)))
        throw SyntaxError("the alignment must be a power of two, up to 256");
    return alignment;
}

Section sectionNamed(std::string_view name) {
    for (Section section : object::allSections)
        if (nameOf(section) == name) return section;
    throw SyntaxError("the section must be code, constant, data, uncleared or zeroed");
}

std::string floatBits(std::string_view text) {
    const std::string number(text);
    char* end = nullptr;
    const float value = std::strtof(number.c_str(), &end);
    if (number.empty() || *end != 0) throw SyntaxError(object::inQuotes(text) + " is not a floating-point number");
    return std::to_string(std::bit_cast<uint32_t>(value));
}

}  // namespace

bool TextAssembler::directive(std::string_view word, std::string_view rest) {
    if (word == "db") {
        data(rest, 1);
    } else if (word == "dw") {
        data(rest, 2);
    } else if (word == "dd") {
        data(rest, 4);
    } else if (word == "ds") {
        space(rest, syntax_);
    } else if (word == "org") {
        origin(constant(rest));
    } else if (word == "end") {
        if (!rest.empty()) builder_.object().start = valueOfText(rest);
    } else if (word == "proc") {
        beginProc(rest);
        state_.needsEndp = true;
    } else if (word == "endp") {
        if (!state_.isInProc) throw SyntaxError("'endp' without 'proc'");
        endProc();
    } else if (word == "public") {
        declareExports(rest);
    } else if (word == "extrn") {
        declareImports(rest);
    } else {
        return syntax_ == Syntax::Asm02 ? asm02Directive(word, rest) : zilogDirective(word, rest);
    }
    return true;
}

bool TextAssembler::asm02Directive(std::string_view word, std::string_view rest) {
    if (word == "df") {
        for (std::string_view operand : splitOperands(rest, syntax_)) data(floatBits(operand), 4);
    } else if (isOneOf(word, {"ver", "ever", "eever"})) {
        stamp(word);
    } else {
        return false;
    }
    return true;
}

bool TextAssembler::zilogDirective(std::string_view word, std::string_view rest) {
    if (isOneOf(word, {"defb", "defm"})) {
        data(rest, 1);
    } else if (word == "defw") {
        data(rest, 2);
    } else if (word == "defs") {
        space(rest, syntax_);
    } else if (word == "align") {
        align(checkedAlignment(constant(rest)));
    } else if (word == "global") {
        declareExports(rest);
    } else if (word == "extern") {
        declareImports(rest);
    } else if (word == ".link") {
        linkRecord(rest);
    } else {
        return false;
    }
    return true;
}

void TextAssembler::dotDirective(std::string_view text) {
    const std::string word = object::toLower(
        text.substr(0, std::find_if_not(text.begin(), text.end(), object::isWordCharacter) - text.begin()));
    const std::string_view rest = object::trim(text.substr(word.size()));
    if (word == "op") {
        std::vector<std::string> parts;
        for (std::string_view operand : splitOperands(rest, syntax_))
            if (std::optional<std::string> part = unquote(operand, syntax_)) parts.push_back(std::move(*part));
        if (parts.size() != 3) throw SyntaxError("expected .op \"name\",\"operands\",\"template\"");
        state_.ops.define(parts[0], parts[1], parts[2]);
    } else if (word == "link") {
        linkRecord(rest);
    } else if (word == "align") {
        align(alignmentOf(rest));
    } else if (word == "endian") {
        const std::string order = object::toLower(object::trim(rest.substr(rest.starts_with('=') ? 1 : 0)));
        if (!isOneOf(order, {"big", "little", "default"}))
            throw SyntaxError("the byte order must be big, little or default");
        state_.isBigEndian = order != "little";
    } else if (word == "1805") {
        state_.allows1805 = true;
    } else if (word == "relax" || word == "norelax") {
        state_.relaxesLongBranches = word == "relax";
    } else if (word == "suppress") {
        if (kind_ == TextKind::Inline) throw SyntaxError("'.suppress' cannot be used in C source");
        builder_.suppressBytes();
    } else if (!isOneOf(word, {"list", "sym", "rcs", "intel", "binary", "arch"})) {
        builder_.warning(Warning::UnknownDirective, "unknown directive " + object::inQuotes("." + word));
    }
}

// A line that Asm/02 would copy into the object file.
void TextAssembler::linkRecord(std::string_view record) {
    const std::string_view word = object::takeWord(record);
    if (word == ".library") {
        builder_.object().libraries.emplace_back(record);
    } else if (word == ".requires") {
        require(record);
    } else if (word == ".align") {
        const bool isInside = state_.isInProc || kind_ == TextKind::Inline;
        int& alignment = isInside ? builder_.fragment().placement.alignment : state_.nextAlignment;
        alignment = std::max(alignment, alignmentOf(record));
    } else if (word.starts_with('/') && word.size() > 1 && builder_.inFragment() && !builder_.isAbsolute()) {
        highByteRecord(word.substr(1), record);
    } else if (!word.empty() && std::string_view(":>{}=+^v<?/\\#!@").find(word[0]) != word.npos) {
        throw SyntaxError("'.link' cannot write this kind of record");
    }
}

// `/name offset low` makes the byte before it the high byte of name + constant, which Asm/02's `db` gets wrong.
void TextAssembler::highByteRecord(std::string_view name, std::string_view numbers) {
    const int offset = constant("$" + std::string(object::takeWord(numbers)));
    const int low = constant("$0" + std::string(numbers));
    object::Fragment& fragment = builder_.fragment();
    if (fragment.bytes.empty() || offset != builder_.counter() - 1 || fragment.reserved != 0)
        throw SyntaxError("the record must name the offset of the byte before it");
    const int high = fragment.bytes.back();
    fragment.bytes.pop_back();
    builder_.emit(object::Field::Byte, valueOf(name).plus(high * 256 + low).high());
}

// A `;!` line. Other assemblers take it for a comment, and so does this one if it does not know the word.
void TextAssembler::annotation(std::string_view text) {
    text = withoutComment(text, syntax_);
    const std::string_view word = object::takeWord(text);
    if (word == "unit") {
        if (state_.isInProc && !state_.needsEndp) endProc();
        return beginProc(text);
    }
    if (word == "export") return declareExports(text);
    if (word == "import") return declareImports(text);
    if (word == "requires") return require(text);
    if (word == "static") return void(staticNames_.emplace(text));
    if (word == "library") return void(builder_.object().libraries.emplace_back(text));
    // The compiler gives a naked function its segment so.
    if (word == "area" && kind_ == TextKind::Inline) return void(builder_.fragment().area.name = text);
    if (!isOneOf(word, {"section", "page", "align", "at", "falls-into"})) return;
    if (kind_ == TextKind::Inline && (word != "falls-into" || state_.runsOn || !state_.area.empty())) return;
    if (kind_ != TextKind::Inline && !state_.isInProc)
        throw SyntaxError(object::inQuotes(word) + " must be inside a proc or unit");
    object::Fragment& fragment = builder_.fragment();
    if (word == "section") {
        fragment.section = sectionNamed(text);
        if (!fragment.bytes.empty()) throw SyntaxError("the section must be named before the unit's first byte");
    } else if (word == "page") {
        fragment.placement.withinPage = true;
    } else if (word == "align") {
        fragment.placement.alignment = checkedAlignment(constant(text));
    } else if (word == "at") {
        const int address = constant(text);
        if (address < 0 || address >= object::addressSpaceSize) throw SyntaxError("the address is outside memory");
        fragment.placement.address = static_cast<uint16_t>(address);
    } else {
        const Value next = valueOfText(text);
        if (next.isConstant() || next != Value(next.symbol)) throw SyntaxError("expected the name of a proc or unit");
        fragment.placement.fallsInto = next.symbol;
    }
}

void TextAssembler::data(std::string_view list, int size, Syntax syntax) {
    beginOutput();
    if (syntax != Syntax::Sdas && list.find('$') != list.npos && !lineAddress_) here();
    const std::vector<std::string_view> items = splitOperands(list, syntax);
    if (items.empty()) throw SyntaxError("expected an expression");
    const object::Field word = state_.isBigEndian ? object::Field::BigWord : object::Field::LittleWord;
    for (std::string_view item : items) {
        if (syntax == Syntax::Sdas) lineAddress_.reset();  // `.` is the address of the item
        const std::optional<std::string> text = unquote(item, syntax);
        if (text && (text->size() != 1 || item[0] == '{')) {
            for (char c : *text) builder_.emitByte(static_cast<uint8_t>(c));
            continue;
        }
        const Value value = valueOfText(item, syntax);
        if (syntax == Syntax::Zilog && size < 4) checkFits(value, size);
        if (size < 3) {
            builder_.emit(size == 1 ? object::Field::Byte : word, value);
            continue;
        }
        const Value upper = value.isConstant() ? value.offset >> 16 : 0;
        builder_.emit(word, state_.isBigEndian ? upper : value);
        builder_.emit(size == 3 ? object::Field::Byte : word, state_.isBigEndian ? value : upper);
    }
}

void TextAssembler::space(std::string_view operands, Syntax syntax, int itemSize) {
    beginOutput();
    const std::vector<std::string_view> items = splitOperands(operands, syntax);
    if (items.empty() || items.size() > 2) throw SyntaxError("expected a size, and perhaps a value to fill with");
    const int size = std::clamp(constant(valueOfText(items[0], syntax)), -1, object::addressSpaceSize + 1) * itemSize;
    if (items.size() == 1) return builder_.reserve(size);
    const int fill = constant(valueOfText(items[1], syntax));
    checkFits(fill, 1);
    builder_.reserve(size);
    builder_.fragment().reserved -= size;
    for (int i = 0; i < size; ++i) builder_.emitByte(static_cast<uint8_t>(fill));
}

void TextAssembler::align(int alignment) {
    beginOutput();
    builder_.reserve(object::roundUp(builder_.counter(), alignment) - builder_.counter());
    // Asm/02 does not tell the linker, and a file of the user's must link to the same bytes as there.
    if (builder_.isAbsolute() || (kind_ == TextKind::UserFile && syntax_ == Syntax::Asm02)) return;
    builder_.fragment().placement.alignment = std::max(builder_.fragment().placement.alignment, alignment);
    builder_.keepSizesUpToHere();
}

void TextAssembler::origin(int address) {
    if (syntax_ == Syntax::Sdas) throw SyntaxError("a file in SDCC's syntax needs '.org' in place of 'org'");
    if (state_.needsEndp || kind_ == TextKind::Inline)
        return builder_.warning(Warning::IgnoredOrg, "'org' has no effect in relocatable code");
    if (state_.isInProc) endProc();
    builder_.beginAbsolute(address);
}

void TextAssembler::beginProc(std::string_view name) {
    if (kind_ == TextKind::Inline) throw SyntaxError("a proc or unit cannot begin in C source");
    if (syntax_ == Syntax::Sdas) throw SyntaxError("a file in SDCC's syntax has areas in place of procs");
    if (state_.needsEndp) throw SyntaxError("a proc cannot begin inside another");
    if (name.empty()) throw SyntaxError("expected a name");
    if (name.size() > procNameLimit) throw LimitError("the name of the proc is longer", procNameLimit);
    if (state_.isInProc) endProc();
    if (builder_.isAbsolute()) state_.absoluteCounter = builder_.counter();
    builder_.beginFragment(std::string(name));
    builder_.fragment().placement.alignment = std::exchange(state_.nextAlignment, 1);
    builder_.fragment().hasWeightsPerCall = true;
    labels_.enterProc();
    state_.isInProc = true;
    beginOutput();
    const SymbolId label = labels_.declare(name);
    builder_.defineLabel(label);
    builder_.object()[label].binding = Binding::Exported;
    state_.unitLabel = label;
}

void TextAssembler::endProc() {
    applyExports(state_.procExports);
    // Unlike Asm/02's, the reserved bytes of a Zilog unit are zeros even at the end of the image.
    if (syntax_ == Syntax::Zilog) builder_.storeReserved();
    builder_.endFragment();
    labels_.leaveProc();
    state_.isInProc = state_.needsEndp = false;
}

void TextAssembler::declareImports(std::string_view list) {
    for (const std::string& name : namesIn(list))
        if (kind_ == TextKind::UserFile && syntax_ == Syntax::Asm02) labels_.declare(name);
}

void TextAssembler::declareExports(std::string_view list) {
    for (std::string& name : namesIn(list))
        (state_.isInProc ? state_.procExports : state_.fileExports).push_back({std::move(name), location_});
}

void TextAssembler::applyExports(std::vector<Export>& exports) {
    object::Object& object = builder_.object();
    for (const Export& wanted : std::exchange(exports, {})) {
        std::optional<SymbolId> id = labels_.find(wanted.name);
        if (!id && kind_ == TextKind::Inline) id = importer_(wanted.name);
        if (!id) id = labels_.findInOtherProc(wanted.name);
        if (!id && !wanted.mayBeImport) id = labels_.findIgnoringCase(wanted.name);
        if (!id || !builder_.isDefined(*id)) {
            if (wanted.mayBeImport) continue;
            builder_.setLocation(wanted.location);
            builder_.error(object::inQuotes(wanted.name) + " is exported but not defined");
        } else if (object[*id].name == wanted.name || kind_ != TextKind::Inline) {
            if (!object[*id].isExported()) object[*id].binding = Binding::Exported;
        } else {
            // A static that was renamed, as another file has one of the same name.
            const auto [alias, isNew] = exportedAliases_.try_emplace(wanted.name);
            if (isNew) alias->second = object.add({wanted.name, Binding::Exported, {}, {}});
            if (!builder_.isDefinedInThisPass(alias->second)) builder_.equate(alias->second, *id);
        }
    }
    builder_.setLocation(location_);
}

void TextAssembler::require(std::string_view name) {
    if (name.empty()) throw SyntaxError("expected a name");
    (state_.isInProc ? builder_.fragment().required : builder_.object().required).emplace_back(name);
}

void TextAssembler::stamp(std::string_view word) {
    beginOutput();
    auto emit = [&](std::string_view name, object::Field field) { builder_.emit(field, stampValue(name)); };
    builder_.emitByte(static_cast<uint8_t>(stampValue("[month]") | (word == "ver" ? 0 : word == "ever" ? 0x80 : 0xc0)));
    emit("[day]", object::Field::Byte);
    emit("[year]", object::Field::BigWord);
    if (word == "eever")
        for (std::string_view name : {"[hour]", "[minute]", "[second]"}) emit(name, object::Field::Byte);
    if (word != "ver") emit("[build]", object::Field::BigWord);
}

int TextAssembler::stampValue(std::string_view written) {
    if (!buildTime_) {
        const char* fixedTime = std::getenv("SOURCE_DATE_EPOCH");
        const std::time_t now =
            fixedTime ? static_cast<std::time_t>(std::strtoll(fixedTime, nullptr, 10)) : std::time(nullptr);
        const std::tm* time = fixedTime ? std::gmtime(&now) : std::localtime(&now);
        buildTime_ = time ? *time : std::tm{};
    }
    const std::string name = object::toLower(written);
    if (name == "[month]") return buildTime_->tm_mon + 1;
    if (name == "[day]") return buildTime_->tm_mday;
    if (name == "[year]") return buildTime_->tm_year + 1900;
    if (name == "[hour]") return buildTime_->tm_hour;
    if (name == "[minute]") return buildTime_->tm_min;
    if (name == "[second]") return buildTime_->tm_sec;
    if (name == "[build]") return 1;  // no counter is kept on disk
    throw SyntaxError("unknown build stamp " + object::inQuotes(written));
}

}  // namespace elfc::assemble
