// The debugger's commands that run the program.
#include <algorithm>
#include <csignal>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <utility>

#include "debug/session.h"

namespace elfc::simulate {
namespace {

// While one exists, Ctrl-C is noted rather than ending elfc.
class InterruptKey {
public:
    InterruptKey() : earlier_(std::signal(SIGINT, [](int) { isPressed_ = 1; })) {}
    InterruptKey(const InterruptKey&) = delete;
    InterruptKey& operator=(const InterruptKey&) = delete;
    ~InterruptKey() {
        std::signal(SIGINT, earlier_);
        isPressed_ = 0;
    }

    static bool isPressed() { return isPressed_; }

private:
    static inline volatile std::sig_atomic_t isPressed_ = 0;  // a signal handler can reach only static data
    void (*earlier_)(int);
};

}  // namespace

bool DebugSession::runUntil(const std::function<bool()>& isThere, Calls handlers) {
    requireProcess();
    if (state_ == State::Faulted) {
        end("Program terminated by the fault.");
        return false;
    }
    selected_ = 0;
    nextListed_.reset();
    std::optional<InterruptKey> key;
    if (isInteractive_) key.emplace();
    bool hasArrived = false;
    std::optional<Debuggee::Interruption> awaited;
    try {
        for (;;) {
            debuggee_->step();
            if (!debuggee_->tracker().stackOverflow().empty()) throw Fault("stack overflow");
            if (isStoppedByUser()) break;
            if (!awaited && handlers == Calls::StepOver) awaited = debuggee_->interruption();
            if (hasArrived = !awaited && isThere(); hasArrived) break;
            if (awaited == debuggee_->resumption()) awaited.reset();
            if (InterruptKey::isPressed() && debuggee_->tracker().isInside()) {
                out_ << "\nProgram interrupted.\n";
                break;
            }
        }
    } catch (const Exit& exit) {
        end(exit.status ? "[Program exited with code " + std::to_string(exit.status) + "]"
                        : "[Program exited normally]");
    } catch (const Fault& fault) {
        state_ = State::Faulted;
        out_ << "\nProgram stopped by a fault: " << fault.what() << ".\n";
    }
    debuggee_->machine().updateDevices(state_ != State::Stopped);
    debuggee_->console().releaseTerminal();
    if (!hasArrived && state_ != State::NotRunning) showStop();
    return hasArrived;
}

void DebugSession::end(Text message) {
    state_ = State::NotRunning;
    debuggee_->machine().updateDevices(true);
    std::erase_if(breakpoints_, [](const Breakpoint& each) { return each.depth > 0; });
    out_ << message << '\n';
}

void DebugSession::requireProcess() const {
    if (state_ == State::NotRunning) throw CommandError("The program is not being run.");
}

void DebugSession::run(Text arguments) {
    if (!arguments.empty()) {
        const size_t redirection = arguments.find('<');
        inputFile_ = redirection == std::string::npos ? "" : trimmed(arguments.substr(redirection + 1));
        std::istringstream words(arguments.substr(0, redirection));
        arguments_.clear();
        for (std::string word; words >> std::quoted(word);) arguments_.push_back(word);
    }
    debuggee_ = std::make_unique<Debuggee>(program_, code_, arguments_, inputFile_, in_, out_);
    values_.memory = debuggee_.get();
    std::erase_if(breakpoints_, [](const Breakpoint& each) { return each.depth > 0; });
    hasReachedSource_ = false;
    state_ = State::Stopped;
    selected_ = 0;
    isStoppedByUser() ? showStop() : resume("");
}

void DebugSession::start(Text arguments) {
    const std::optional<LongAddress> first = code_.firstLine();
    if (!first) throw CommandError("The program has no lines to stop at.");
    setTemporaryBreakpoint('*' + std::to_string(*first));
    run(arguments);
}

void DebugSession::resume(Text argument) {
    if (!argument.empty()) throw CommandError("\"continue\" takes no argument.");
    runUntil([] { return false; });
}

void DebugSession::stepLines(int count, Calls calls) {
    requireProcess();
    while (count-- > 0 && stepLine(calls, std::not_equal_to())) {
    }
}

bool DebugSession::stepLine(Calls calls, const std::function<bool(uint32_t, uint32_t)>& isFarEnough) {
    const Frame from = debuggee_->innermostFrame();
    const CodeMap::Spot& start = code_[from.address];
    size_t lowest = from.depth;  // an activation above this is a new one
    const auto isAtNewLine = [&] {
        lowest = std::min(lowest, debuggee_->depth());
        if (!debuggee_->isAtLine()) return false;
        if (debuggee_->isCalledFrom(lowest)) return calls == Calls::Enter;
        const object::SourcePosition& source = *code_[debuggee_->next()].source;
        return debuggee_->depth() != from.depth || !start.source || source.file != start.source->file ||
               isFarEnough(start.source->line, source.line);
    };
    if (!runUntil(isAtNewLine)) return false;
    const Frame to = debuggee_->innermostFrame();
    const CodeMap::Spot& stop = code_[to.address];
    const bool isSameFrame = to.depth == from.depth && to.entry == from.entry && stop.function == start.function;
    isSameFrame&& start.source&& start.source->file == stop.source->file ? showLine(to) : showFrame();
    showDisplays();
    return true;
}

void DebugSession::stepInstructions(int count, Calls calls) {
    requireProcess();
    for (; count > 0; --count) {
        const size_t depth = debuggee_->depth();
        const bool takesOne = calls == Calls::Enter || !debuggee_->tracker().isInside();
        const auto isPast = [&] {
            return takesOne || (debuggee_->tracker().isInside() && !debuggee_->isCalledFrom(depth));
        };
        if (!runUntil(isPast, calls)) return;
        showInstruction(debuggee_->next());
        showDisplays();
    }
}

void DebugSession::until(Text where) {
    requireProcess();
    where.empty() ? void(stepLine(Calls::StepOver, std::less())) : runTo(where, Calls::StepOver);
}

void DebugSession::runTo(Text where, Calls calls) {
    requireProcess();
    if (where.empty()) throw CommandError("Argument required (a place).");
    const std::vector<LongAddress> addresses = locate(where);
    const std::vector<Frame> frames = debuggee_->frames();
    const size_t own = selected_;
    const auto isThere = [&] {
        if (own + 1 < frames.size() && hasReturnedTo(frames[own + 1])) return true;
        return isAtOneOf(addresses) && (calls == Calls::Enter || !debuggee_->isCalledFrom(frames[own].depth));
    };
    if (runUntil(isThere, calls)) showStop();
}

void DebugSession::finish(Text) {
    requireProcess();
    const std::vector<Frame> frames = debuggee_->frames();
    if (selected_ + 1 >= frames.size()) throw CommandError("\"finish\" not meaningful in the outermost frame.");
    const Frame &left = frames[selected_], &caller = frames[selected_ + 1];
    out_ << "Run till exit from #" << selected_ << "  " << describe(left) << '\n';
    const DebugInfo::Function* function = code_[left.address].function;
    const std::optional<DebugValue> result = function ? debuggee_->valueOf(function->result, left) : std::nullopt;
    if (result) debuggee_->keepFromHandlers(*result);  // one may call the same function
    if (!runUntil([&] { return hasReturnedTo(caller); })) return;
    showStop();
    if (!result) return;
    out_ << "Value returned is ";
    showNumbered(*result);
}

}  // namespace elfc::simulate
