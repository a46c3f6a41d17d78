// Prints errors and warnings with their include chain, source line and caret.
#include "support/diagnostics.h"

#include <algorithm>
#include <ostream>

namespace elfc {
namespace {

constexpr int maxErrors = 20;
constexpr size_t excerptMargin = 100;  // bytes shown on each side of the caret

bool isControl(char c) { return (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7F'; }
bool isUtf8Continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

// Keeps a source file's control characters from acting on the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    std::replace_if(result.begin(), result.end(), isControl, '?');
    return result;
}

void printExcerpt(std::ostream& out, const SourceFile& file, uint32_t offset) {
    const std::string_view text = file.text;
    const size_t caret = std::min<size_t>(offset, text.size() - 1);
    const size_t lineStart = file.lineStarts[file.lineIndex(offset)];
    const size_t begin = std::max(lineStart, caret - std::min(caret, excerptMargin));
    const size_t end = caret + std::min(text.substr(caret, excerptMargin).find('\n'), excerptMargin);
    std::string indent;
    for (const char c : text.substr(begin, caret - begin)) {
        if (!isUtf8Continuation(c)) indent += c == '\t' ? '\t' : ' ';
    }
    out << "    " << printable(text.substr(begin, end - begin)) << "\n    " << indent << "^\n";
}

}  // namespace

void Diagnostics::print(const Place& where, const char* severity, const std::string& text) {
    out_ << (where.file.empty() ? "elfc" : printable(where.file));
    if (where.line != 0) out_ << ':' << where.line;
    if (where.line != 0 && where.column != 0) out_ << ':' << where.column;
    out_ << ": " << severity << ": " << printable(text) << '\n';
    lastWasShown_ = true;
}

void Diagnostics::print(Location where, const char* severity, const std::string& text) {
    if (!where.known()) return print(Place{}, severity, text);
    const SourceFile& file = sources_.file(where);
    for (Location from = file.includedFrom; from.known(); from = sources_.file(from).includedFrom) {
        const Place place = sources_.place(from);
        out_ << "In file included from " << printable(place.file) << ':' << place.line << ":\n";
    }
    print(sources_.place(where), severity, text);
    printExcerpt(out_, file, where.offset);
}

void Diagnostics::countError() {
    if (++errorCount_ == maxErrors) throw BuildError("too many errors");
}

void Diagnostics::error(Location where, const std::string& cause) {
    print(where, "error", cause);
    countError();
}

void Diagnostics::error(const Place& where, const std::string& cause) {
    print(where, "error", cause);
    countError();
}

void Diagnostics::warning(Location where, const std::string& cause) {
    lastWasShown_ = false;
    if (where.known() && sources_.file(where).isBuiltIn) return;
    if (policy_ == WarningPolicy::AsErrors) error(where, cause);
    if (policy_ == WarningPolicy::Show) print(where, "warning", cause);
}

void Diagnostics::warning(const Place& where, const std::string& cause) {
    lastWasShown_ = false;
    if (policy_ == WarningPolicy::AsErrors) error(where, cause);
    if (policy_ == WarningPolicy::Show) print(where, "warning", cause);
}

void Diagnostics::note(Location where, const std::string& text) {
    if (lastWasShown_) print(where, "note", text);
}

void Diagnostics::fatal(Location where, const std::string& cause) {
    error(where, cause);
    throw BuildError();
}

void Diagnostics::throwIfFailed() const {
    if (failed()) throw BuildError();
}

}  // namespace elfc
