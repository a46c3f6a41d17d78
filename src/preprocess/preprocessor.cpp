// The directives.
#include "preprocess/preprocessor.h"

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <string>
#include <utility>

#include "preprocess/condition.h"
#include "preprocess/literals.h"
#include "preprocess/predefined.h"
#include "preprocess/z88dk.h"
#include "support/warnings.h"

namespace elfc::preprocess {
namespace {

using enum TokenKind;

constexpr size_t maxIncludeDepth = 200;
constexpr size_t maxFileNameLength = 1024;
constexpr size_t maxRenumberings = 500'000;

bool beginsConditional(std::string_view word) { return word == "if" || word == "ifdef" || word == "ifndef"; }

bool continuesConditional(std::string_view word) {
    return word == "endif" || word == "else" || word == "elif" || word == "elifdef" || word == "elifndef";
}

std::string_view betweenQuotes(const Token& string) {
    const size_t begin = string.text.find('"') + 1;
    return string.text.substr(begin, string.text.size() - begin - 1);
}

}  // namespace

Preprocessor::Preprocessor(const SourceFile& file, const Options& options, Sources& sources, Diagnostics& diagnostics)
    : sources_(sources),
      diagnostics_(diagnostics),
      macros_(sources, names_, diagnostics),
      headers_(options, sources, diagnostics),
      expander_([this] { return nextFromFiles(); }, macros_, sources, names_, diagnostics, options.expansionLog),
      warningPragmas_(diagnostics),
      hasSignedChar_(options.hasSignedChar),
      forcedIncludes_(options.forcedIncludes.begin(), options.forcedIncludes.end()),
      pragmaKeyword_(names_.get("_Pragma")) {
    Header& header = headers_.onDisk(file.name);
    open(file, header);
    const SourceFile& commandLine = sources.add("<command line>", commandLineMacros(options.macros));
    commandLine_ = commandLine.at(0);
    open(commandLine, header);
    const SourceFile& predefined = sources.add("<built-in>", predefinedMacros(options.hasSignedChar));
    sources.markBuiltIn(predefined);
    open(predefined, header);
}

Token Preprocessor::next(Context context) {
    for (;;) {
        Token token = expander_.next(context);
        token.yields = files_.back().yields;
        if (!expandsAssembly_ && token.isWord("__asm")) expander_.isSuspended = true;
        if (expander_.isSuspended && token.isWord("__endasm")) expander_.isSuspended = false;
        if (token.name != pragmaKeyword_) return token;
        if (const std::optional<Token> passedOn = pragmaOperator(token)) return *passedOn;
    }
}

void Preprocessor::open(const SourceFile& file, Header& header) {
    files_.emplace_back(Lexer(file, names_, diagnostics_), &header);
    warningPragmas_.applyFrom(file.at(0));
}

void Preprocessor::close() {
    const OpenFile& file = files_.back();
    if (file.outerItemCount == 1 && file.guard) file.header->guard = file.guard;
    files_.pop_back();
    warningPragmas_.applyFrom(lexer().location());
    while (files_.size() == 1 && !forcedIncludes_.empty()) includeNextForced();
}

Token Preprocessor::nextFromFiles() {
    for (;;) {
        if (!standIns_.empty()) {
            const Token token = standIns_.front();
            standIns_.pop_front();
            return token;
        }
        OpenFile& file = files_.back();
        Token token = file.lexer.next();
        if (token.is(End)) {
            if (!file.conditionals.empty()) {
                diagnostics_.fatal(file.conditionals.back().location, "the conditional has no '#endif'");
            }
            if (files_.size() == 1) return token;
            close();
            continue;
        }
        if (file.conditionals.empty()) ++file.outerItemCount;
        token.yields = file.yields;
        if (!token.is(Hash) || !token.startsLine) return token;
        if (const std::optional<Token> passedOn = directive()) return *passedOn;
    }
}

std::optional<Token> Preprocessor::directive() {
    if (lexer().atLineEnd()) return std::nullopt;
    const Token word = lexer().next();
    if (word.text == "define") {
        if (const auto line = lineWithName(word); !line.empty()) macros_.define(line, files_.back().yields);
    } else if (word.text == "undef") {
        if (const auto line = lineWithName(word); !line.empty()) macros_.undefine(line[0].name);
    } else if (beginsConditional(word.text)) {
        beginConditional(word);
    } else if (continuesConditional(word.text)) {
        if (!continueConditional(word)) skipGroups();
    } else if (word.text == "include" || word.text == "include_next") {
        include(word);
    } else if (word.text == "pragma") {
        return pragma(lexer());
    } else if (word.text == "line") {
        renumber(word, expander_.expandLine(lexer().tokensOfLine()));
    } else if (word.is(Number)) {
        std::vector<Token> line = lexer().tokensOfLine();
        line.insert(line.begin(), word);
        renumber(word, std::move(line));
    } else if (!takeAssemblyBracket(word.text, word.location, lexer())) {
        const std::string text = "#" + std::string(word.text) + " " + spelling(lexer().tokensOfLine());
        if (word.text == "error") {
            diagnostics_.error(word.location, text);
        } else if (word.text == "warning") {
            diagnostics_.warning(Warning::Cpp, word.location, text);
        } else if (word.text != "ident") {
            diagnostics_.error(word.location, "unknown directive '#" + std::string(word.text) + "'");
        }
    }
    return std::nullopt;
}

bool Preprocessor::takeAssemblyBracket(std::string_view word, Location where, Lexer& line) {
    const std::optional<std::string> text = z88dkAssemblyBracket(word);
    if (!text) return false;
    line.tokensOfLine();
    for (const Token& token : Lexer(*text, where, names_, diagnostics_).tokensOfLine()) standIns_.push_back(token);
    return true;
}

// The rest of the line if it starts with an identifier, else nothing.
std::vector<Token> Preprocessor::lineWithName(const Token& directive) {
    std::vector<Token> line = lexer().tokensOfLine();
    if (!line.empty() && line[0].name) return line;
    diagnostics_.error(directive.location, "'#" + std::string(directive.text) + "' needs the name of a macro");
    return {};
}

void Preprocessor::beginConditional(const Token& directive) {
    const bool holds = condition(directive);
    files_.back().conditionals.push_back({directive.location, holds, false});
    if (!holds) skipGroups();
}

// Obeys `#elif`, `#else` or `#endif`, and tells whether the lines after it are compiled.
bool Preprocessor::continueConditional(const Token& directive) {
    OpenFile& file = files_.back();
    const std::string name = "'#" + std::string(directive.text) + "'";
    if (file.conditionals.empty()) diagnostics_.fatal(directive.location, name + " has no '#if'");
    if (directive.text == "endif") {
        lexer().tokensOfLine();
        file.conditionals.pop_back();
        return true;
    }
    if (file.conditionals.size() == 1) ++file.outerItemCount;
    Conditional& conditional = file.conditionals.back();
    if (conditional.hasElse) diagnostics_.error(directive.location, name + " comes after '#else'");
    conditional.hasElse = directive.text == "else";
    if (conditional.wasTaken || conditional.hasElse) {
        lexer().tokensOfLine();
        return !std::exchange(conditional.wasTaken, true);
    }
    return conditional.wasTaken = condition(directive);
}

bool Preprocessor::condition(const Token& directive) {
    if (!directive.text.ends_with("def")) {
        const std::vector<Token> line = expander_.expandCondition(resolveHasInclude(lexer().tokensOfLine()));
        return evaluateCondition(line, hasSignedChar_, directive.location, diagnostics_);
    }
    const std::vector<Token> line = lineWithName(directive);
    if (line.empty()) return false;
    if (directive.text == "ifndef" && files_.back().conditionals.empty()) files_.back().guard = line[0].name;
    return macros_.isDefined(line[0]) != directive.text.ends_with("ndef");
}

// '__has_include' '(' header-name ')'
std::vector<Token> Preprocessor::resolveHasInclude(const std::vector<Token>& line) {
    std::vector<Token> result;
    for (auto at = line.begin(); at != line.end(); ++at) {
        result.push_back(*at);
        if (!at->isWord("__has_include") || at + 1 == line.end() || !at[1].is(LeftParen)) continue;
        const auto close = std::find_if(at, line.end(), [](const Token& token) { return token.is(RightParen); });
        const std::optional<HeaderName> name = headerName(std::span(at + 2, close), at->location);
        result.back().kind = Number;
        result.back().name = nullptr;
        result.back().text = name && headers_.find(*name, *files_.back().header) ? "1" : "0";
        if (close == line.end()) break;
        at = close;
    }
    return result;
}

// Skips to the group of the innermost conditional that is compiled, or past its `#endif`.
void Preprocessor::skipGroups() {
    size_t depth = 0;
    for (Token token = lexer().next(); !token.is(End); token = lexer().next()) {
        if (!token.is(Hash) || !token.startsLine || lexer().atLineEnd()) continue;
        const Token word = lexer().next();
        if (beginsConditional(word.text)) {
            ++depth;
        } else if (depth > 0) {
            depth -= word.text == "endif";
        } else if (continuesConditional(word.text) && continueConditional(word)) {
            return;
        }
    }
}

std::optional<HeaderName> Preprocessor::headerName(std::span<const Token> tokens, Location where) {
    std::vector<Token> line(tokens.begin(), tokens.end());
    if (!line.empty() && line[0].name) line = expander_.expandLine(std::move(line));
    if (!line.empty() && line[0].is(String)) return HeaderName{std::string(betweenQuotes(line[0])), false};
    if (line.size() > 2 && line[0].is(Less) && line.back().is(Greater)) {
        return HeaderName{spelling({line.begin() + 1, line.end() - 1}), true};
    }
    diagnostics_.error(where, "expected \"FILE\" or <FILE>");
    return std::nullopt;
}

void Preprocessor::include(const Token& directive) {
    lexer().atLineEnd();
    const Location where = lexer().location();
    const std::optional<std::string_view> angled = lexer().angledName();
    const std::vector<Token> line = lexer().tokensOfLine();
    const std::optional<HeaderName> name = angled ? HeaderName{std::string(*angled), true} : headerName(line, where);
    if (!name) return;

    const Header& includer = *files_.back().header;
    Header* header = directive.text == "include" ? headers_.find(*name, includer) : headers_.findNext(*name, includer);
    if (!header) diagnostics_.fatal(where, "cannot find the header '" + name->text + "'");
    enter(*header, where);
}

void Preprocessor::includeNextForced() {
    Header* header = headers_.findForced(forcedIncludes_.front());
    if (!header) diagnostics_.fatal({}, "cannot find the header '" + forcedIncludes_.front() + "' of -include");
    forcedIncludes_.pop_front();
    enter(*header, commandLine_);
}

void Preprocessor::enter(Header& header, Location directive) {
    if (header.isReadOnce || (header.guard && macros_.find(header.guard))) return;
    if (files_.size() > maxIncludeDepth) {
        diagnostics_.fatal(directive,
                           "includes are nested more deeply than the limit of " + std::to_string(maxIncludeDepth));
    }
    open(headers_.load(header, directive), header);
}

// '#line' digits [string]
void Preprocessor::renumber(const Token& directive, std::vector<Token> line) {
    constexpr size_t mostDigits = std::numeric_limits<uint32_t>::digits10 + 1;
    const std::string digits(line.empty() ? "" : line[0].text);
    const bool hasNumber = !digits.empty() && digits.size() <= mostDigits &&
                           std::all_of(digits.begin(), digits.end(), isDigit) &&
                           std::stoll(digits) <= std::numeric_limits<int32_t>::max();
    const bool hasName = line.size() > 1;
    if (!hasNumber || (hasName && (!line[1].is(String) || line[1].text.size() > maxFileNameLength))) {
        return diagnostics_.error(directive.location, "expected a line number, and perhaps a file name in quotes");
    }
    if (++renumberingCount_ > maxRenumberings) {
        diagnostics_.fatal(directive.location,
                           "there are more '#line' directives than the limit of " + std::to_string(maxRenumberings));
    }
    std::string name = hasName ? literalBytes(line[1], diagnostics_) : sources_.place(directive.location).file;
    sources_.renumber(lexer().location(), static_cast<uint32_t>(std::stoll(digits)), std::move(name));
}

std::optional<Token> Preprocessor::pragma(Lexer& line) {
    Token passedOn;
    passedOn.kind = Pragma;
    passedOn.text = line.textOfLine();
    passedOn.location = line.location();
    const auto wordEnd = std::find_if_not(passedOn.text.begin(), passedOn.text.end(), isWordCharacter);
    const std::string word(passedOn.text.begin(), wordEnd);
    const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
        return std::find(words.begin(), words.end(), word) != words.end() && !passedOn.text.starts_with(word + ":");
    };
    if (isOneOf({word}) && takeAssemblyBracket(word, passedOn.location, line)) return std::nullopt;
    if (const std::optional<std::string> text = z88dkPragma(passedOn.text)) passedOn.text = names_.keep(*text);
    if (isOneOf({"preproc_asm", "sdcc_hash", "pedantic_parse_number"})) {
        const std::vector<Token> tokens = line.tokensOfLine();
        if (tokens.size() != 2 || (!tokens[1].is(Plus) && !tokens[1].is(Minus)))
            diagnostics_.error(passedOn.location, "'#pragma " + word + "' needs '+' or '-'");
        if (word == "preproc_asm") expandsAssembly_ = tokens.back().is(Plus);
        if (word == "sdcc_hash") macros_.allowsBareHash = tokens.back().is(Plus);
        return std::nullopt;
    }
    if (!isOneOf({"once", "push_macro", "pop_macro", "message", "warning", "STDC", "GCC", "clang", "region",
                  "endregion", "pack", "elfc"})) {
        // It may be assembly, in which C's comments and quotes mean nothing.
        line.skipTextOfLine();
        return passedOn;
    }

    const std::vector<Token> tokens = line.tokensOfLine();
    const auto string = std::find_if(tokens.begin(), tokens.end(), [](const Token& t) { return t.is(String); });
    if (word == "once") {
        files_.back().header->isReadOnce = true;
    } else if (word == "message" && string != tokens.end()) {
        diagnostics_.warning(Warning::PragmaMessages, passedOn.location, spelling(expander_.expandLine(tokens)));
    } else if (word == "push_macro" && string != tokens.end()) {
        macros_.push(names_.get(betweenQuotes(*string)));
    } else if (word == "pop_macro" && string != tokens.end()) {
        macros_.pop(names_.get(betweenQuotes(*string)));
    } else if ((word == "GCC" || word == "clang") && tokens.size() > 2 && tokens[1].isWord("diagnostic")) {
        warningPragmas_.obey(tokens[2].text, string != tokens.end() ? betweenQuotes(*string) : "", passedOn.location);
    } else if (word == "pack" || word == "elfc") {
        passedOn.text = names_.keep(spelling(tokens));
        if (passedOn.text == "elfc yielding on") files_.back().yields = true;
        if (passedOn.text == "elfc yielding off") files_.back().yields = false;
        return passedOn;
    }
    return std::nullopt;
}

// '_Pragma' '(' string ')'
std::optional<Token> Preprocessor::pragmaOperator(const Token& keyword) {
    const Token open = expander_.next();
    const Token string = expander_.next();
    if (!open.is(LeftParen) || !string.is(String) || !expander_.next().is(RightParen)) {
        diagnostics_.fatal(keyword.location, "'_Pragma' needs a string in parentheses");
    }
    const std::string_view escaped = betweenQuotes(string);
    std::string text;
    for (size_t i = 0; i < escaped.size(); ++i) {
        if (escaped.substr(i, 2) == "\\\"" || escaped.substr(i, 2) == "\\\\") ++i;
        text += escaped[i];
    }
    Lexer line(std::move(text), keyword.location, names_, diagnostics_);
    return pragma(line);
}

}  // namespace elfc::preprocess
