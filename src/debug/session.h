// The state of the debugger, and its commands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "debug/debuggee.h"

namespace elfc::simulate {

class DebugSession {
public:
    DebugSession(const DebuggedProgram& program, std::istream& in, std::ostream& out, std::ostream& err);
    int readCommands();

private:
    using Frame = Debuggee::Frame;
    using Text = const std::string&;

    static constexpr const char* kOptimizedOut = "<optimized out>";

    enum class State : uint8_t { NotRunning, Stopped, Faulted };
    enum class Calls : uint8_t { Enter, StepOver };
    enum class Life : uint8_t { Lasting, Temporary };

    // An expression is evaluated again only when a byte that it was computed from has changed.
    struct Watch {
        Frame scope;
        std::vector<std::pair<LongAddress, uint8_t>> inputs = {};
        bool hasRegister = false;  // then it is evaluated after each instruction
        std::vector<uint64_t> bits = {};
        std::string printed = {};
    };

    struct Breakpoint {
        int number = 0;
        std::string where;
        std::string condition;
        std::vector<LongAddress> addresses;
        Life life = Life::Lasting;
        bool isEnabled = true;
        int hits = 0;
        std::optional<Watch> watch;  // then `where` is the expression
        size_t depth = 0;            // of the frame whose variables it uses, or 0
    };

    struct Display {
        int number = 0;
        std::string letters, expression;
        const DebugInfo::Function* function = nullptr;  // whose variables it uses, if any
    };

    // `/LETTERS rest`
    struct FormattedArgument {
        explicit FormattedArgument(Text argument);
        std::string letters, rest;
    };

    // debugger.cpp
    void execute(Text line);
    void help(Text);
    void info(Text topic);
    void quit(Text) { hasQuit_ = true; }
    static std::string trimmed(Text text);
    static std::optional<int> wholeNumber(Text text);
    static int countIn(Text text, int usual = 1);
    static std::string paddedTo(size_t width, Text text);

    // breakpoints.cpp
    void setBreakpoint(Text argument) { addBreakpoint(argument, Life::Lasting); }
    void setTemporaryBreakpoint(Text argument) { addBreakpoint(argument, Life::Temporary); }
    void addBreakpoint(Text argument, Life life);
    static const char* titleOf(Life life) { return life == Life::Temporary ? "Temporary breakpoint " : "Breakpoint "; }
    void watch(Text expression);
    void remove(Text numbers);
    void enable(Text numbers);
    void disable(Text numbers);
    std::vector<Breakpoint*> breakpointsIn(Text numbers);  // all, if there are none
    void showBreakpoints();
    std::vector<LongAddress> locate(Text where);
    bool isAtOneOf(const std::vector<LongAddress>& addresses) const;
    bool isStoppedByUser();
    void refresh(Watch& watch, Text expression);
    void refreshWatches();
    std::optional<std::string> takeChange(Watch& watch, Text expression);  // gives the old value
    bool holds(Text condition);

    // running.cpp
    void run(Text arguments);
    void start(Text arguments);
    void resume(Text argument);
    void step(Text count) { stepLines(countIn(count), Calls::Enter); }
    void next(Text count) { stepLines(countIn(count), Calls::StepOver); }
    void stepInstruction(Text count) { stepInstructions(countIn(count), Calls::Enter); }
    void nextInstruction(Text count) { stepInstructions(countIn(count), Calls::StepOver); }
    void until(Text where);
    void advance(Text where) { runTo(where, Calls::Enter); }
    void finish(Text);
    void stepLines(int count, Calls calls);
    // To the next line that is in another function or file, or for which `isFarEnough` holds.
    bool stepLine(Calls calls, const std::function<bool(uint32_t from, uint32_t to)>& isFarEnough);
    void stepInstructions(int count, Calls calls);
    void runTo(Text where, Calls calls);
    bool hasReturnedTo(const Frame& caller) const { return debuggee_->depth() <= caller.depth; }
    void requireProcess() const;
    // False if something else has stopped the program, and has been reported. `handlers` are those of new interrupts.
    bool runUntil(const std::function<bool()>& isThere, Calls handlers = Calls::StepOver);
    void end(const std::string& message);

    // variables.cpp
    void print(Text argument);
    void set(Text argument);
    void whatIs(Text argument);
    void display(Text argument);
    void undisplay(Text numbers);
    void showDisplay(const Display& display);
    void showDisplays();
    void listDisplays();
    void showVariables(bool parameters);
    void requireValues() const;  // memory holds garbage before the first run, and the last values after one
    DebugValue evaluate(Text expression) { return evaluate(expression, frame()); }
    DebugValue evaluate(Text expression, const Frame& scope);
    DebugValues::Names namesIn(const Frame& scope);
    DebugValue lookUp(Text name, const Frame& scope);
    DebugValue valueOfRegister(Text name);
    DebugValue recall(Text name) const;
    void showNumbered(const DebugValue& value, char format = 0);
    std::string printWithType(const DebugValue& value, char format = 0);

    // frames.cpp
    void backtrace(Text count);
    void selectFrame(Text number);
    void up(Text count) { moveToFrame(static_cast<int64_t>(selected_) + countIn(count)); }
    void down(Text count) { moveToFrame(static_cast<int64_t>(selected_) - countIn(count)); }
    void list(Text where);
    void moveToFrame(int64_t number);
    Frame frame() const;
    std::string describe(const Frame& frame);
    void showLine(const Frame& frame);
    void showFrame();
    void showStop();
    const std::vector<std::string>& linesOf(Text file);
    std::string currentFile() const;

    // machine_view.cpp
    void examine(Text argument);
    void disassemble(Text argument);
    void showRegisters(Text wanted);
    LongAddress addressIn(Text expression) { return debuggee_->locate(values_.asAddress(evaluate(expression))); }
    int showInstruction(LongAddress address);  // gives its size

    const DebuggedProgram& program_;
    const object::Image& image_;
    std::istream& in_;
    std::ostream& out_;
    std::ostream& err_;
    const bool isInteractive_;
    const CodeMap code_;
    DebugValues values_;
    std::unique_ptr<Debuggee> debuggee_;  // never null; before a run, it has the program as loaded
    State state_ = State::NotRunning;
    std::vector<std::string> arguments_;
    std::string inputFile_;
    std::vector<Breakpoint> breakpoints_;
    std::vector<Display> displays_;
    int lastBreakpoint_ = 0, lastDisplay_ = 0;
    size_t selected_ = 0;                                  // the frame, counted from the innermost
    bool hasUsedLocal_ = false, hasUsedRegister_ = false;  // by an expression
    bool hasReachedSource_ = false;                   // until then, start-up is still giving variables their values
    std::vector<std::optional<DebugValue>> history_;  // $1 and on; an array or a struct is not kept
    LongAddress nextExamined_ = 0;
    std::optional<Place> nextListed_;
    std::map<std::string, std::vector<std::string>> sources_;
    std::string repeated_;  // what an empty line at a terminal does
    bool hasQuit_ = false;
};

}  // namespace elfc::simulate
