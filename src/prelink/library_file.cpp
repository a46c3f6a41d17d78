// Encodes a library as native/link/library_format.h describes.
#include <algorithm>

#include "native/link/library_format.h"
#include "prelink/units.h"

namespace elfc::prelink {
namespace {

void addWord(std::string& bytes, size_t value) {
    if (value >= object::addressSpaceSize) throw BuildError("the library is too large for its format");
    bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
}

std::string namesOf(const Library& library) {
    constexpr size_t entryBytes = 6;
    std::string entries;
    std::string texts;
    for (const auto& [name, address] : library.names) {
        addWord(entries, library.names.size() * entryBytes + texts.size());
        addWord(entries, address.unit);
        addWord(entries, static_cast<uint16_t>(address.offset));
        texts += name + '\0';
    }
    texts.resize(texts.size() + texts.size() % 2);
    return entries + texts;
}

std::vector<size_t> needsOf(const Unit& unit) {
    std::vector<size_t> needs;
    for (const Reference& reference : unit.references)
        if (std::ranges::count(needs, reference.target.unit) == 0) needs.push_back(reference.target.unit);
    if (needs.size() > STEP_HAS_WIDE_OFFSET) throw BuildError("'" + unit.name + "' refers to too many units");
    return needs;
}

std::string contentsOf(const Unit& unit) {
    const std::vector<size_t> needs = needsOf(unit);
    std::string steps;
    int done = 0;
    const auto addStep = [&](int count, int form) {
        steps += static_cast<char>(count | form);
        steps.append(unit.bytes.begin() + done, unit.bytes.begin() + done + count);
        done += count;
    };
    const auto addStepsUpTo = [&](int end, int form) {
        while (end - done > STEP_COUNT_MASK) addStep(STEP_COUNT_MASK, 0);
        if (end != done || form != 0) addStep(end - done, form);
    };
    for (const Reference& reference : unit.references) {
        constexpr int forms[] = {STEP_WORD, STEP_LOW, STEP_HIGH};
        addStepsUpTo(reference.offset, forms[static_cast<size_t>(reference.form)]);
        const auto offset = static_cast<uint16_t>(reference.target.offset);
        const bool isWide = offset > UINT8_MAX && reference.form != Reference::Form::Low;
        const auto need = std::ranges::find(needs, reference.target.unit) - needs.begin();
        steps += {static_cast<char>(need | (isWide ? STEP_HAS_WIDE_OFFSET : 0)), static_cast<char>(offset)};
        if (isWide) steps += static_cast<char>(offset >> 8);
        done += reference.form == Reference::Form::Word ? 2 : 1;
    }
    addStepsUpTo(static_cast<int>(unit.bytes.size()), 0);
    steps.resize(steps.size() + 2 - steps.size() % 2);
    return steps;
}

}  // namespace

std::string libraryFile(const Library& library) {
    const std::string names = namesOf(library);
    size_t needCount = 0;
    for (const Unit& unit : library.units) needCount += needsOf(unit).size();
    if (needCount > NEED_MASK) throw BuildError("the library has too many references for its format");
    const size_t contentsStart =
        names.size() + 2 * (HEADER_WORDS + (library.units.size() + 1) * UNIT_WORDS + needCount);

    size_t longestContents = 0;
    std::string units;
    std::string needs;
    std::string contents;
    const auto add = [&](const Unit& unit) {
        addWord(units, (contentsStart + contents.size()) / 2);
        addWord(units, unit.size);
        addWord(units, needs.size() / 2 | unit.flags);
        addWord(units, 0);
        for (const size_t need : needsOf(unit)) addWord(needs, need);
        const std::string steps = unit.bytes.empty() ? "" : contentsOf(unit);
        longestContents = std::max(longestContents, steps.size());
        contents += steps;
    };
    std::ranges::for_each(library.units, add);
    add({});
    std::string header;
    for (const size_t word : {size_t{LIBRARY_SIGNATURE}, library.names.size(), names.size(), library.units.size(),
                              needCount, longestContents})
        addWord(header, word);
    return header + names + units + needs + contents;
}

}  // namespace elfc::prelink
