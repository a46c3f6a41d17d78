// Reads and checks macro definitions.
#include "preprocess/macros.h"

#include <algorithm>
#include <string>
#include <utility>

#include "support/warnings.h"

namespace elfc::preprocess {
namespace {

constexpr size_t maxTokensDefined = 2'000'000;

using enum TokenKind;

bool isSameDefinition(const Macro& a, const Macro& b) {
    if (a.kind != b.kind || a.parameterCount != b.parameterCount || a.parameterAt != b.parameterAt) return false;
    for (size_t i = 0; i < a.body.size(); ++i) {
        if (a.parameterAt[i] == Macro::noParameter && a.body[i].text != b.body[i].text) return false;
    }
    return true;
}

}  // namespace

Macros::Macros(const Sources& sources, Names& names, Diagnostics& diagnostics)
    : sources_(sources), names_(names), diagnostics_(diagnostics) {
    const auto predefine = [&](const char* name, Macro::Kind kind) {
        const auto macro = std::make_shared<Macro>();
        macro->kind = kind;
        macro->isBuiltIn = true;
        entries_[names.get(name)].macro = macro;
    };
    predefine("__FILE__", Macro::Kind::File);
    predefine("__LINE__", Macro::Kind::Line);
    predefine("__COUNTER__", Macro::Kind::Counter);
}

bool Macros::isDefined(const Token& name) {
    const Macro* macro = find(name.name).get();
    if (!macro) return name.isWord("__has_include");
    // `#ifndef MAX` followed by `#define MAX 100` must give the program its own macro.
    const bool isHidden = macro->yields && macro->kind == Macro::Kind::Function;
    return !isHidden || sources_.file(name.location).isBuiltIn;
}

// parameters: '(' [name {',' name} [[','] '...'] | '...'] ')'
bool Macros::readParameters(std::span<const Token>& line, Macro& macro, Parameters& parameters) {
    Location where = line[0].location;
    line = line.subspan(1);
    const auto accept = [&](TokenKind kind) {
        if (line.empty()) return false;
        where = line[0].location;
        if (!line[0].is(kind)) return false;
        line = line.subspan(1);
        return true;
    };
    const auto refuse = [&](const std::string& cause) {
        diagnostics_.error(where, cause);
        return false;
    };
    if (accept(RightParen)) return true;
    do {
        const Name* name = line.empty() ? nullptr : line[0].name;
        accept(Identifier);
        macro.isVariadic = accept(Ellipsis);
        if (!name && !macro.isVariadic) return refuse("expected the name of a macro parameter");
        if (!name) name = names_.get("__VA_ARGS__");
        if (!parameters.emplace(name, static_cast<int>(macro.parameterCount++)).second) {
            return refuse("the macro has two parameters named '" + name->text + "'");
        }
    } while (!macro.isVariadic && accept(Comma));
    return accept(RightParen) || refuse("expected ')' after the macro's parameters");
}

bool Macros::checkOperators(const Macro& macro) {
    // In a block of assembly, `#` also marks an immediate operand.
    const bool holdsAssembly = std::ranges::any_of(macro.body, [](const Token& word) { return word.isWord("__asm"); });
    for (size_t i = 0; i < macro.body.size(); ++i) {
        const Token& token = macro.body[i];
        const bool isLast = i + 1 == macro.body.size();
        if (token.is(HashHash) && (i == 0 || isLast)) {
            diagnostics_.error(token.location, "'##' cannot stand at either end of a macro");
            return false;
        }
        if (token.is(Hash) && macro.kind == Macro::Kind::Function && !holdsAssembly && !allowsBareHash &&
            (isLast || macro.parameterAt[i + 1] == Macro::noParameter)) {
            diagnostics_.error(token.location, "'#' must be followed by a macro parameter");
            return false;
        }
    }
    return true;
}

void Macros::define(std::span<const Token> line, bool yields) {
    const Token& name = line[0];
    if (name.isWord("defined")) return diagnostics_.error(name.location, "'defined' cannot be the name of a macro");
    if ((tokensDefined_ += line.size()) > maxTokensDefined) {
        diagnostics_.fatal(name.location, "the macro definitions have more than the limit of " +
                                              std::to_string(maxTokensDefined) + " tokens");
    }
    line = line.subspan(1);

    auto macro = std::make_shared<Macro>();
    macro->location = name.location;
    macro->isBuiltIn = sources_.file(name.location).isBuiltIn;
    macro->yields = yields;
    Parameters parameters;
    if (!line.empty() && line[0].is(LeftParen) && !line[0].followsSpace) {
        macro->kind = Macro::Kind::Function;
        if (!readParameters(line, *macro, parameters)) return;
    }
    macro->body.assign(line.begin(), line.end());
    for (const Token& token : line) {
        const auto parameter = parameters.find(token.name);
        macro->parameterAt.push_back(parameter == parameters.end() ? Macro::noParameter : parameter->second);
    }
    if (!checkOperators(*macro)) return;

    Entry& entry = entries_[name.name];
    const bool isTaken = entry.macro && !entry.macro->yields;
    if (yields && (isTaken || entry.isClaimed)) return;
    if (isTaken && !isSameDefinition(*entry.macro, *macro)) {
        diagnostics_.warning(Warning::MacroRedefined, name.location,
                             "macro '" + name.name->text + "' is defined again, differently");
        if (entry.macro->location.known()) diagnostics_.note(entry.macro->location, "the earlier definition is here");
    }
    entry.macro = std::move(macro);
}

void Macros::push(const Name* name) {
    Entry& entry = entries_[name];
    entry.pushed.push_back(entry.macro);
}

void Macros::pop(const Name* name) {
    Entry& entry = entries_[name];
    if (entry.pushed.empty()) return;
    entry.macro = std::move(entry.pushed.back());
    entry.pushed.pop_back();
}

void Macros::claim(const Name* name) {
    Entry& entry = entries_[name];
    entry.isClaimed = true;
    if (entry.macro && entry.macro->yields) entry.macro = nullptr;
}

}  // namespace elfc::preprocess
