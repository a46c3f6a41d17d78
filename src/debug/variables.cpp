// The debugger's commands that print and change variables, and the names in their expressions.
#include <algorithm>
#include <ostream>
#include <sstream>

#include "debug/session.h"

namespace elfc::simulate {
namespace {

// As in GDB, a count, a unit or one of these formats makes it an `x` command.
bool examinesMemory(const std::string& letters) { return letters.size() > 1 || letters == "i" || letters == "s"; }

}  // namespace

DebugValue DebugSession::evaluate(Text expression, const Frame& scope) {
    if (trimmed(expression).empty()) throw CommandError("Argument required (expression to compute).");
    return values_.evaluate(expression, namesIn(scope));
}

DebugValues::Names DebugSession::namesIn(const Frame& scope) {
    const auto type = [this, &scope](Text name) -> const DebugInfo::Type* {
        const DebugInfo::Definition* definition = debuggee_->findDefinition(name, scope);
        if (!definition || definition->value) return nullptr;
        const std::vector<const DebugInfo::Variable*> locals = debuggee_->localsOf(scope);
        return std::ranges::count(locals, name, &DebugInfo::Variable::name) ? nullptr : definition->type;
    };
    return {[this, &scope](Text name) { return lookUp(name, scope); }, type};
}

DebugValue DebugSession::lookUp(Text name, const Frame& scope) {
    if (name == "$" || (name[0] == '$' && wholeNumber(name.substr(1)))) return recall(name);
    if (name[0] == '$') return valueOfRegister(name);
    if (const DebugInfo::Variable* variable = debuggee_->findVariable(name, scope)) {
        const std::optional<DebugValue> value = debuggee_->valueOf(*variable, scope);
        if (!value) throw CommandError("The value of \"" + name + "\" has been optimized out.");
        hasUsedLocal_ |= variable->lastLine != 0 && !variable->isStatic;
        return *value;
    }
    if (const DebugInfo::Definition* definition = debuggee_->findDefinition(name, scope)) {
        if (!definition->value) throw CommandError("Attempt to use a type name as an expression");
        const int64_t constant = *definition->value;
        return values_.integer(constant, constant == static_cast<int16_t>(constant) ? 2 : 4);
    }
    if (const std::vector<LongAddress> functions = code_.functionsNamed(name); !functions.empty())
        return values_.functionAt(functions[0]);
    const std::optional<LongAddress> label = code_.label(name);
    if (!label) throw CommandError("No symbol \"" + name + "\" in current context.");
    return code_[*label].startsLine ? values_.functionAt(*label) : values_.labelAt(*label);
}

DebugValue DebugSession::valueOfRegister(Text name) {
    if (state_ == State::NotRunning) throw CommandError("No registers.");
    const std::string own = name.substr(1);
    const std::optional<Register> found = debuggee_->registerNamed(own);
    if (!found) throw CommandError("No register \"" + name + "\".");
    hasUsedRegister_ = true;
    DebugValue value = values_.integer(found->value, 2, false);
    value.setRegister = [this, own, set = found->set](int64_t number) -> int64_t {
        set(static_cast<uint16_t>(number));
        selected_ = std::min(selected_, debuggee_->frames().size() - 1);
        return debuggee_->registerNamed(own).value_or(Register()).value;
    };
    return value;
}

std::string DebugSession::printWithType(const DebugValue& value, char format) {
    const DebugInfo::Type& type = *value.type;
    const bool showsType = !format && type.kind == DebugInfo::Type::Kind::Pointer &&
                           (type.target->kind != DebugInfo::Type::Kind::Integer || type.target->size != 1);
    return (showsType ? '(' + type.name + ") " : "") + values_.print(value, format);
}

void DebugSession::showNumbered(const DebugValue& value, char format) {
    const std::string text = printWithType(value, format);
    std::optional<DebugValue>& kept = history_.emplace_back();
    if (!value.type->isAggregate())
        kept = {value.type, {}, value.segment, values_.integerOf(value), values_.realOf(value)};
    out_ << '$' << history_.size() << " = " << text << '\n';
}

DebugValue DebugSession::recall(Text name) const {
    const size_t number = countIn(name.substr(1), static_cast<int>(history_.size()));
    if (number == 0 || number > history_.size()) throw CommandError("History has not yet reached " + name + ".");
    const std::optional<DebugValue>& kept = history_[number - 1];
    if (!kept) throw CommandError("The history keeps no arrays or structs.");
    return *kept;
}

void DebugSession::requireValues() const {
    if (!hasReachedSource_) requireProcess();
}

void DebugSession::print(Text argument) {
    requireValues();
    const FormattedArgument parts(argument);
    if (parts.letters.size() > 1) throw CommandError("\"print\" takes one format letter.");
    const uint64_t assignments = values_.assignments;
    showNumbered(evaluate(parts.rest), parts.letters[0]);
    if (values_.assignments != assignments) refreshWatches();
}

void DebugSession::set(Text argument) {
    requireProcess();
    const std::string word = argument.substr(0, argument.find_first_of(" \t"));
    const std::string expression = word == "var" || word == "variable" ? argument.substr(word.size()) : argument;
    const uint64_t assignments = values_.assignments;
    evaluate(expression);
    if (values_.assignments == assignments) throw CommandError("The expression is not an assignment.");
    refreshWatches();
}

void DebugSession::whatIs(Text argument) {
    const Frame scope = frame();
    const DebugInfo::Type* type = values_.typeOf(argument, namesIn(scope));
    out_ << "type = " << type->name << '\n';
}

void DebugSession::display(Text argument) {
    if (argument.empty()) return showDisplays();
    const FormattedArgument parts(argument);
    Display added = {lastDisplay_ + 1, parts.letters, parts.rest};
    hasUsedLocal_ = false;
    // Each throws if there is a mistake. Only registers must wait for a run.
    if (!examinesMemory(added.letters)) values_.print(values_.integer(0), added.letters[0]);
    if (state_ != State::NotRunning || added.expression.find('$') == std::string::npos) evaluate(added.expression);
    if (hasUsedLocal_) added.function = code_[frame().address].function;
    lastDisplay_ = added.number;
    showDisplay(displays_.emplace_back(std::move(added)));
}

void DebugSession::showDisplay(const Display& display) {
    if (state_ == State::NotRunning || (display.function && display.function != code_[frame().address].function))
        return;
    const std::string letters = display.letters.empty() ? "" : '/' + display.letters + ' ';
    const std::string repeated = repeated_;
    try {
        const DebugValue value = evaluate(display.expression);
        if (examinesMemory(display.letters)) {
            out_ << display.number << ": x" << letters << display.expression << '\n';
            examine(letters + display.expression);
        } else {
            const std::string text = printWithType(value, display.letters[0]);
            out_ << display.number << ": " << letters << display.expression << " = " << text << '\n';
        }
    } catch (const CommandError& error) {
        // A local is not in scope on every line of its function.
        if (!display.function)
            out_ << display.number << ": " << display.expression << " = <error: " << error.what() << ">\n";
    }
    repeated_ = repeated;
}

void DebugSession::showDisplays() {
    for (const Display& each : displays_) showDisplay(each);
}

void DebugSession::undisplay(Text numbers) {
    if (numbers.empty()) displays_.clear();
    std::istringstream words(numbers);
    for (std::string word; words >> word;) {
        const int number = countIn(word);
        if (!std::erase_if(displays_, [&](const Display& each) { return each.number == number; }))
            throw CommandError("No display number " + word + ".");
    }
}

void DebugSession::listDisplays() {
    if (displays_.empty()) out_ << "There are no auto-display expressions now.\n";
    for (const Display& each : displays_)
        out_ << each.number << ": " << (each.letters.empty() ? "" : '/' + each.letters + ' ') << each.expression
             << '\n';
}

void DebugSession::showVariables(bool parameters) {
    if (state_ == State::NotRunning) throw CommandError("No frame selected.");
    std::vector<const DebugInfo::Variable*> variables = debuggee_->localsOf(frame());
    std::erase_if(variables, [&](const DebugInfo::Variable* each) { return each->isParameter != parameters; });
    if (variables.empty()) out_ << (parameters ? "No arguments.\n" : "No locals.\n");
    std::ranges::reverse(variables);
    for (const DebugInfo::Variable* variable : variables) {
        const std::optional<DebugValue> value = debuggee_->valueOf(*variable, frame());
        out_ << variable->name << " = " << (value ? values_.print(*value) : kOptimizedOut) << '\n';
    }
}

}  // namespace elfc::simulate
