// Prints errors and warnings with their include chain, source line and caret.
#include "support/diagnostics.h"

#include <algorithm>
#include <iterator>
#include <ostream>

#include "support/warnings.h"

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

// The line, and the indent of a caret below it.
std::string excerptOf(const SourceFile& file, uint32_t offset) {
    const std::string_view text = file.text;
    const size_t caret = std::min<size_t>(offset, text.size() - 1);
    const size_t lineStart = file.lineStarts[file.lineIndex(offset)];
    const size_t begin = std::max(lineStart, caret - std::min(caret, excerptMargin));
    const size_t end = caret + std::min(text.substr(caret, excerptMargin).find('\n'), excerptMargin);
    std::string indent;
    for (const char c : text.substr(begin, caret - begin)) {
        if (!isUtf8Continuation(c)) indent += c == '\t' ? '\t' : ' ';
    }
    return "    " + printable(text.substr(begin, end - begin)) + "\n    " + indent;
}

}  // namespace

std::string Diagnostics::painted(std::string_view style, const std::string& text) const {
    return colour_ == Colour::On ? "\033[" + std::string(style) + "m" + text + "\033[m" : text;
}

void Diagnostics::print(const Place& where, Severity severity, const std::string& text) {
    static constexpr struct {
        const char* word;
        const char* style;
    } labels[] = {{"note:", "1;36"}, {"warning:", "1;35"}, {"error:", "1;31"}};  // GCC's colours
    const auto& label = labels[static_cast<size_t>(severity)];
    std::string place = where.file.empty() ? "elfc" : printable(where.file);
    if (where.line != 0) place += ':' + std::to_string(where.line);
    if (where.line != 0 && where.column != 0) place += ':' + std::to_string(where.column);
    out_ << painted("1", place + ':') + ' ' + painted(label.style, label.word) + ' ' + printable(text) + '\n';
    lastWasShown_ = true;
}

void Diagnostics::print(Location where, Severity severity, const std::string& text) {
    if (!where.known()) return print(Place{}, severity, text);
    const SourceFile& file = sources_.file(where);
    for (Location from = file.includedFrom; from.known(); from = sources_.file(from).includedFrom) {
        const Place place = sources_.place(from);
        out_ << "In file included from " << printable(place.file) << ':' << place.line << ":\n";
    }
    print(sources_.place(where), severity, text);
    out_ << excerptOf(file, where.offset) + painted("1;32", "^") + '\n';
}

void Diagnostics::countError() {
    if (++errorCount_ == maxErrors) throw BuildError("too many errors");
}

void Diagnostics::error(Location where, const std::string& cause) {
    print(where, Severity::Error, cause);
    countError();
}

void Diagnostics::error(const Place& where, const std::string& cause) {
    print(where, Severity::Error, cause);
    countError();
}

template <typename Where>
void Diagnostics::warn(Warning kind, const WarningOptions& options, const Where& where, const std::string& cause) {
    const auto index = static_cast<size_t>(kind);
    lastWasShown_ = false;
    if (options.hidesAll || options.hidden[index]) return;
    // A pragma's message tells of no fault, so -Werror passes over it, as in GCC and Clang.
    const bool followsAll = !options.neverErrors[index] && kind != Warning::PragmaMessages;
    const std::string name(nameOf(kind));
    if (options.errors[index] || (options.allAreErrors && followsAll)) {
        error(where, cause + " [-Werror=" + name + "]");
    } else {
        print(where, Severity::Warning, cause + " [-W" + name + "]");
    }
}

void Diagnostics::warning(Warning kind, Location where, const std::string& cause) {
    lastWasShown_ = false;
    if (where.known() && sources_.file(where).isBuiltIn) return;
    const bool isAskedFor = kind == Warning::Cpp || kind == Warning::PragmaMessages;
    if (where.known() && sources_.file(where).isSystem && !isAskedFor) return;
    warn(kind, warningsAt(where), where, cause);
}

void Diagnostics::warning(Warning kind, const Place& where, const std::string& cause) {
    warn(kind, warnings_, where, cause);
}

void Diagnostics::note(Location where, const std::string& text) {
    if (lastWasShown_) print(where, Severity::Note, text);
}

void Diagnostics::note(const Place& where, const std::string& text) {
    if (lastWasShown_) print(where, Severity::Note, text);
}

const WarningOptions& Diagnostics::warningsAt(Location where) const {
    for (; where.known(); where = sources_.file(where).includedFrom) {
        const auto after = warningsFrom_.upper_bound({where.file, where.offset});
        if (after != warningsFrom_.begin() && std::prev(after)->first.first == where.file)
            return std::prev(after)->second;
    }
    return warnings_;
}

void Diagnostics::setWarningsFrom(Location where, const WarningOptions& warnings) {
    warningsFrom_[{where.file, where.offset}] = warnings;
}

void Diagnostics::fatal(Location where, const std::string& cause) {
    error(where, cause);
    throw BuildError();
}

void Diagnostics::throwIfFailed() const {
    if (failed()) throw BuildError();
}

}  // namespace elfc
