// Reads the debugger's commands and hands each to its function.
#include "debug/debugger.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <string_view>
#include <system_error>

#include "debug/session.h"

namespace elfc::simulate {

DebugSession::DebugSession(const DebuggedProgram& program, std::istream& in, std::ostream& out, std::ostream& err)
    : program_(program),
      image_(*program.options.image),
      in_(in),
      out_(out),
      err_(err),
      isInteractive_(&in == &std::cin && Terminal::isStandardInput()),
      code_(program),
      debuggee_(std::make_unique<Debuggee>(program, code_, std::vector<std::string>(), "", in, out)),
      arguments_(program.options.arguments) {
    values_.memory = debuggee_.get();
    values_.hasSignedChar = program.info.hasSignedChar;
}

int DebugSession::readCommands() {
    int status = 0;
    while (!hasQuit_) {
        out_ << (isInteractive_ ? "(elfc) " : "") << std::flush;
        std::string line;
        if (!std::getline(in_, line)) break;
        line = trimmed(line);
        if (line.empty() && isInteractive_) line = repeated_;
        if (line.empty() || line[0] == '#') continue;
        try {
            execute(line);
            status = 0;
        } catch (const CommandError& error) {
            out_.flush();
            err_ << error.what() << '\n';
            status = isInteractive_ ? 0 : 1;
        }
    }
    if (isInteractive_ && !hasQuit_) out_ << "quit\n";
    return status;
}

void DebugSession::execute(Text line) {
    struct Command {
        std::string_view name, shortName;
        void (DebugSession::*perform)(Text);
        bool repeats = false;
    };
    // Of those that start with a word, the first is meant.
    static constexpr auto kCommands = std::to_array<Command>({
        {"advance", "", &DebugSession::advance},
        {"break", "", &DebugSession::setBreakpoint},
        {"backtrace", "bt", &DebugSession::backtrace},
        {"continue", "", &DebugSession::resume, true},
        {"delete", "", &DebugSession::remove},
        {"disable", "", &DebugSession::disable},
        {"disassemble", "", &DebugSession::disassemble},
        {"display", "", &DebugSession::display},
        {"down", "", &DebugSession::down, true},
        {"enable", "", &DebugSession::enable},
        {"frame", "", &DebugSession::selectFrame},
        {"finish", "", &DebugSession::finish, true},
        {"help", "", &DebugSession::help},
        {"info", "", &DebugSession::info},
        {"list", "", &DebugSession::list, true},
        {"next", "", &DebugSession::next, true},
        {"nexti", "ni", &DebugSession::nextInstruction, true},
        {"print", "", &DebugSession::print},
        {"quit", "exit", &DebugSession::quit},
        {"run", "", &DebugSession::run},
        {"step", "", &DebugSession::step, true},
        {"stepi", "si", &DebugSession::stepInstruction, true},
        {"set", "", &DebugSession::set},
        {"start", "", &DebugSession::start},
        {"tbreak", "", &DebugSession::setTemporaryBreakpoint},
        {"until", "", &DebugSession::until, true},
        {"undisplay", "", &DebugSession::undisplay},
        {"up", "", &DebugSession::up, true},
        {"watch", "", &DebugSession::watch},
        {"where", "", &DebugSession::backtrace},
        {"whatis", "", &DebugSession::whatIs},
        {"x", "", &DebugSession::examine},
    });
    const std::string word = line.substr(0, line.find_first_of(" \t/*<", 1));
    const auto command = std::ranges::find_if(
        kCommands, [&](const Command& each) { return each.name.starts_with(word) || each.shortName == word; });
    repeated_.clear();
    if (command == kCommands.end()) throw CommandError("Undefined command: \"" + word + "\".  Try \"help\".");
    const std::string argument = trimmed(line.substr(word.size()));
    if (command->repeats) repeated_ = command->name == "list" ? word : word + ' ' + argument;
    (this->*command->perform)(argument);
}

void DebugSession::help(Text) {
    out_ << R"(break PLACE [if CONDITION]   stop at FUNCTION, LABEL, [FILE:]LINE or *ADDRESS
tbreak PLACE [if CONDITION]  the same, once
watch EXPRESSION             stop when its value changes
delete, disable, enable [NUMBER...]
run [ARGUMENT...] [< FILE]   start the program afresh; start stops at main
continue, finish             go on; go on until this function returns
step [N], next [N]           run to the next line, into calls or over them
stepi [N], nexti [N]         run one instruction, likewise
until [PLACE]                run to a later line, or that place, in this call
advance PLACE                run to that place, or until this function returns
backtrace [N]                list the active calls
frame [N], up [N], down [N]  choose one of them
print[/FORMAT] EXPRESSION    the formats are x, d, u, o, t and c
display[/FORMAT] EXPRESSION  print it at each stop, until undisplay [NUMBER...]
set var TARGET = EXPRESSION  change a variable, memory or a $register
whatis EXPRESSION            print its type
x[/NFU] ADDRESS              N units (b, h, w, g) in a format, or s or i
disassemble [FUNCTION | START,END]
list [PLACE]
info registers | locals | args | breakpoints | display
quit
)";
}

void DebugSession::info(Text topic) {
    const std::string word = topic.substr(0, topic.find(' '));
    const auto is = [&](std::string_view name) { return !word.empty() && name.starts_with(word); };
    if (is("registers")) return showRegisters(trimmed(topic.substr(word.size())));
    if (is("locals") || is("args")) return showVariables(is("args"));
    if (is("breakpoints") || is("watchpoints")) return showBreakpoints();
    if (is("display")) return listDisplays();
    throw CommandError("\"info\" takes registers, locals, args, breakpoints or display.");
}

DebugSession::FormattedArgument::FormattedArgument(Text argument) : rest(argument) {
    if (!argument.starts_with('/')) return;
    const size_t end = std::min(argument.find_first_of(" \t"), argument.size());
    letters = argument.substr(1, end - 1);
    rest = trimmed(argument.substr(end));
}

std::string DebugSession::paddedTo(size_t width, Text text) {
    return text + std::string(width - std::min(text.size(), width - 1), ' ');
}

std::string DebugSession::trimmed(Text text) {
    const size_t first = text.find_first_not_of(" \t\r");
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::optional<int> DebugSession::wholeNumber(Text text) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    if (result.ec != std::errc() || result.ptr != end || number < 0) return std::nullopt;
    return number;
}

int DebugSession::countIn(Text text, int usual) {
    const std::optional<int> count = text.empty() ? usual : wholeNumber(text);
    if (!count) throw CommandError("Invalid number \"" + text + "\".");
    return *count;
}

int debug(const DebuggedProgram& program, std::istream& in, std::ostream& out, std::ostream& err) {
    return DebugSession(program, in, out, err).readCommands();
}

}  // namespace elfc::simulate
