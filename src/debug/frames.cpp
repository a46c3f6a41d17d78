// The debugger's commands that show where the program is: its calls and its source.
#include <algorithm>
#include <ostream>
#include <sstream>

#include "debug/session.h"

namespace elfc::simulate {

DebugSession::Frame DebugSession::frame() const {
    if (state_ == State::NotRunning) return {};
    return selected_ == 0 ? debuggee_->innermostFrame() : debuggee_->frames()[selected_];
}

std::string DebugSession::describe(const Frame& frame) {
    const CodeMap::Spot& spot = code_[frame.address];
    const std::string place =
        (spot.source ? " at " + spot.source->file + ':' + std::to_string(spot.source->line) : "") +
        (frame.isInterrupted ? ", interrupted" : "");
    if (!spot.function) {
        // A routine in assembly goes by the label that was called, and not by those of its loops.
        const bool isInFirstUnit = image_.unitAt(frame.entry) == image_.unitAt(frame.address);
        const std::string name = code_.routineAt(isInFirstUnit ? frame.entry : frame.address);
        return (spot.source ? "" : "0x" + object::hex(frame.address, 4) + " in ") + (name.empty() ? "??" : name) +
               " ()" + place;
    }
    std::string parameters;
    for (const DebugInfo::Variable& variable : spot.function->variables) {
        if (!variable.isParameter) continue;
        const std::optional<DebugValue> value = debuggee_->valueOf(variable, frame);
        const bool isRecord = variable.type->kind == DebugInfo::Type::Kind::Record;
        parameters += (parameters.empty() ? "" : ", ") + variable.name + '=';
        parameters += isRecord ? "..." : value ? values_.print(*value) : kOptimizedOut;
    }
    return spot.function->name + " (" + parameters + ')' + place;
}

const std::vector<std::string>& DebugSession::linesOf(Text file) {
    const auto [entry, isNew] = sources_.try_emplace(file);
    std::istringstream text(isNew ? program_.readSource(file) : "");
    for (std::string line; std::getline(text, line);) entry->second.push_back(line);
    return entry->second;
}

void DebugSession::showLine(const Frame& frame) {
    const object::SourcePosition* source = code_[frame.address].source;
    if (!source) return;
    const std::vector<std::string>& lines = linesOf(source->file);
    out_ << source->line << '\t' << (source->line - 1 < lines.size() ? lines[source->line - 1] : "") << '\n';
}

void DebugSession::showFrame() {
    out_ << describe(frame()) << '\n';
    showLine(frame());
}

void DebugSession::showStop() {
    showFrame();
    showDisplays();
}

std::string DebugSession::currentFile() const {
    const object::SourcePosition* source = state_ == State::NotRunning ? nullptr : code_[frame().address].source;
    if (!source) source = code_[code_.firstLine().value_or(0)].source;
    return source ? source->file : "";
}

void DebugSession::list(Text where) {
    constexpr uint32_t kLines = 10;
    if (!where.empty() || !nextListed_) {
        const LongAddress address = !where.empty()                ? locate(where)[0]
                                    : state_ == State::NotRunning ? code_.firstLine().value_or(0)
                                                                  : frame().address;
        const object::SourcePosition* source = code_[address].source;
        if (!source) throw CommandError("No source is known for that place.");
        nextListed_ = {source->file, std::max(source->line, kLines / 2 + 1) - kLines / 2};
    }
    const std::vector<std::string>& lines = linesOf(nextListed_->file);
    uint32_t& line = nextListed_->line;
    if (line > lines.size()) throw CommandError("There are no more lines in \"" + nextListed_->file + "\".");
    for (const uint32_t end = line + kLines; line < end && line <= lines.size(); ++line)
        out_ << line << '\t' << lines[line - 1] << '\n';
}

void DebugSession::backtrace(Text count) {
    if (state_ == State::NotRunning) throw CommandError("No stack.");
    const std::vector<Frame> frames = debuggee_->frames();
    const size_t shown = std::min<size_t>(frames.size(), countIn(count, INT32_MAX));
    for (size_t n = 0; n < shown; ++n) out_ << paddedTo(4, '#' + std::to_string(n)) << describe(frames[n]) << '\n';
    if (shown < frames.size()) out_ << "(More stack frames follow...)\n";
}

void DebugSession::selectFrame(Text number) { moveToFrame(countIn(number, static_cast<int>(selected_))); }

void DebugSession::moveToFrame(int64_t number) {
    if (state_ == State::NotRunning) throw CommandError("No stack.");
    if (number < 0 || number >= std::ssize(debuggee_->frames()))
        throw CommandError("No frame at level " + std::to_string(number) + ".");
    selected_ = number;
    nextListed_.reset();
    out_ << paddedTo(4, '#' + std::to_string(number));
    showFrame();
}

}  // namespace elfc::simulate
