// Cleans up source text and maps byte offsets to lines and columns.
#include "support/source.h"

#include <algorithm>
#include <utility>

#include "support/budget.h"
#include "support/diagnostics.h"
#include "support/encoding.h"

namespace elfc {
namespace {

std::string cleanedText(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::string text;
    text.reserve(bytes.size() + 1);
    for (size_t i = 0; i < bytes.size(); ++i) {
        const char c = bytes[i];
        // CP/M and DOS editors end the text with Ctrl-Z and pad the last sector with anything.
        if (c == '\x1A') break;
        if (c == '\r' && i + 1 < bytes.size() && bytes[i + 1] == '\n') continue;
        text += c == '\r' ? '\n' : c;
    }
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

}  // namespace

const SourceFile& Sources::add(std::string name, std::string_view bytes, Location includedFrom) {
    if (bytes.size() > maxFileMegabytes << 20) {
        throw BuildError(name + ": the file is larger than the limit of " + std::to_string(maxFileMegabytes) + " MB");
    }
    refuseUtf16(name, bytes);

    SourceFile& file = files_.emplace_back();
    file.id = static_cast<uint32_t>(files_.size());
    file.name = std::move(name);
    file.text = cleanedText(bytes);
    file.includedFrom = includedFrom;
    file.lineStarts.push_back(0);
    for (size_t i = 0; i + 1 < file.text.size(); ++i) {
        if (file.text[i] == '\n') file.lineStarts.push_back(static_cast<uint32_t>(i + 1));
    }
    return file;
}

void Sources::renumber(Location from, uint32_t line, std::string name) {
    SourceFile& file = files_[from.file - 1];
    file.renumberings.push_back({file.lineIndex(from.offset) + 1, line, std::move(name)});
}

uint32_t SourceFile::lineIndex(uint32_t offset) const {
    const auto after = std::upper_bound(lineStarts.begin(), lineStarts.end(), offset);
    return static_cast<uint32_t>(after - lineStarts.begin() - 1);
}

Place Sources::place(Location where) const {
    if (!where.known()) return {};
    const SourceFile& source = file(where);
    const uint32_t index = source.lineIndex(where.offset);
    const uint32_t column = where.offset - source.lineStarts[index] + 1;
    const auto after = std::partition_point(source.renumberings.begin(), source.renumberings.end(),
                                            [&](const Renumbering& r) { return r.firstLineIndex <= index; });
    if (after == source.renumberings.begin()) return {source.name, index + 1, column};
    const Renumbering& last = *(after - 1);
    return {last.name, last.line + index - last.firstLineIndex, column};
}

}  // namespace elfc
