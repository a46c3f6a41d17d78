// The lines, includes, labels and instructions of assembly text.
#include "assemble/text_assembler.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <utility>

#include "assemble/includes.h"
#include "object/text.h"
#include "support/warnings.h"

namespace elfc::assemble {
namespace {

constexpr float loopWeight = 8;  // of hand-written branches, most of which are in loops

// Removes a leading run of name characters, and returns it in lower case.
std::string takeKeyword(std::string_view& text, Syntax syntax) {
    std::string word = object::toLower(text.substr(0, nameLength(text, syntax)));
    text = object::trim(text.substr(word.size()));
    return word;
}

}  // namespace

bool startsStatement(std::string_view word, const Environment& environment) {
    const bool isZilog = environment.instructionSet.syntax == Syntax::Zilog;
    if (isAmong(word, " db dw dd ds org end proc endp public extrn ") ||
        isAmong(word,
                isZilog ? " defb defm defw defs align global extern if else endif include " : " df ver ever eever "))
        return true;
    try {
        if (environment.instructionSet.parse({word, {}, [](std::string_view) { return Value(0); }, true})) return true;
    } catch (const SyntaxError&) {
        return true;  // it lacks only its operands
    }
    if (isZilog) return false;
    for (std::string_view name : standardIncludes) {
        const std::string_view text = environment.builtInFiles.at(builtInPath(std::string(name), environment));
        if (text.find(".op \"" + std::string(word) + '"') != std::string_view::npos) return true;
    }
    return false;
}

TextAssembler::TextAssembler(TextKind kind, Builder& builder, const Environment& environment, Importer importer)
    : kind_(kind),
      syntax_(environment.instructionSet.syntax),
      builder_(builder),
      environment_(environment),
      importer_(std::move(importer)),
      labels_(builder),
      state_(syntax_, builder.characters) {}

void TextAssembler::startPass() {
    state_ = State(syntax_, builder_.characters);
    state_.isBigEndian = syntax_ == Syntax::Asm02;
    labels_.startPass();
    if (syntax_ == Syntax::Sdas) return enterArea("_CODE");
    for (const auto& [name, text] : environment_.definitions) {
        try {
            state_.macros.define(name, text.empty() ? "1" : text);
        } catch (const SyntaxError& error) {
            builder_.error(error.what());
        }
    }
    if (kind_ == TextKind::Inline && syntax_ == Syntax::Asm02)
        for (std::string_view name : standardIncludes) includeBuiltIn(std::string(name));
}

void TextAssembler::finishPass() {
    if (state_.recording) {
        returnTo(state_.recording->origin);
        builder_.error("the macro or repeat has no '.endm'");
    }
    builder_.setLocation(location_);
    if (conditionals().depth() != 0) builder_.error("a conditional has no 'endif'");
    if (state_.needsEndp) builder_.error("the proc has no 'endp'");
    for (const auto& [id, value] : variables_) {
        if (builder_.isDefinedInThisPass(id) || value.symbol == id)
            builder_.error(object::inQuotes(builder_.object()[id].name) + " is defined twice, or by itself");
        else
            builder_.equate(id, value);
    }
    if (state_.isInProc) endProc();
    applyExports(state_.fileExports);
    builder_.setLocation({});
}

void TextAssembler::assemble(std::string_view text, bool runsOn) {
    const std::optional<uint32_t> position = builder_.position();
    state_.givenFragment = builder_.fragmentIndex();
    state_.runsOn = runsOn;
    assembleLines(text, nullptr);
    leaveAreas();
    builder_.setPosition(position);
    builder_.setPositionInMacro(std::nullopt);
}

void TextAssembler::assembleLines(std::string_view text, const SourceFile* file) {
    builder_.characters.spend(text.size());
    Origin origin{.file = file, .location = {}, .position = builder_.position(), .positionInMacro = {}};
    while (!text.empty() && !state_.expansion.isLeaving) {
        const std::string_view line = object::trim(object::takeLine(text));
        ++origin.line;
        if (line.empty()) continue;
        if (file) origin.location = file->at(line.data() - file->text.data());
        if (!file && line.starts_with(";@"))
            readLineMark(line.substr(2), origin);
        else
            takeLine(line, origin);
    }
    builder_.setLocation({});
}

// mark = ["@"] line ":" column [" " file]
// It says where in the C source the next lines are or, with a second `@`, where in the macro that is used there.
void TextAssembler::readLineMark(std::string_view mark, Origin& origin) {
    if (!origin.position) return;
    std::vector<SourcePosition>& positions = builder_.object().positions;
    SourcePosition position = positions[*origin.position];
    const bool isInMacro = mark.starts_with('@');
    const char* const end = mark.data() + mark.size();
    const char* at = std::from_chars(mark.data() + (isInMacro ? 1 : 0), end, position.line).ptr;
    if (at == end || *at != ':') return;
    at = std::from_chars(at + 1, end, position.column).ptr;
    if (at != end) position.file.assign(at + 1, end);
    builder_.characters.spend(position.file.size() + position.function.size());
    positions.push_back(std::move(position));
    origin.positionInMacro.reset();
    (isInMacro ? origin.positionInMacro : origin.position) = static_cast<uint32_t>(positions.size() - 1);
}

void TextAssembler::takeLine(std::string_view line, const Origin& origin) {
    returnTo(origin);
    lineAddress_.reset();
    builder_.lines.spend(1);
    try {
        state_.recording ? record(line) : assembleLine(line);
    } catch (const SyntaxError& error) {
        builder_.error(error.what());
    }
}

void TextAssembler::returnTo(const Origin& origin) {
    origin_ = origin;
    builder_.setLocation(location_ = origin.location);
    if (kind_ != TextKind::Inline) return;
    builder_.setPosition(origin.position);
    builder_.setPositionInMacro(origin.positionInMacro);
}

// Text that came out of a macro leaves the location at the start of the line.
void TextAssembler::pointAt(std::string_view text) {
    if (const SourceFile* file = origin_.file) {
        const std::less_equal<const char*> notAfter;
        if (notAfter(file->text.data(), text.data()) && notAfter(text.data(), file->text.data() + file->text.size()))
            location_ = file->at(text.data() - file->text.data());
    }
    builder_.setLocation(location_);
}

void TextAssembler::assembleLine(std::string_view line) {
    if (line.starts_with(";!") && !conditionals().isSkipping() && syntax_ != Syntax::Sdas)
        return annotation(line.substr(2));
    // On the Z80 it depends on the statement which `;` starts a comment.
    if (syntax_ == Syntax::Asm02) line = withoutComment(line, syntax_);
    if (isAtEnd(line)) return;
    if (line[0] == '#') return preprocessorLine(withoutComment(line.substr(1), syntax_));
    if (std::string_view rest = line; syntax_ != Syntax::Asm02) {
        const std::string word = takeKeyword(rest, syntax_);
        if (!rest.starts_with(':') && !rest.starts_with('=')) {
            if (syntax_ == Syntax::Zilog && (word == "if" || word == "else" || word == "endif" || word == "include"))
                return preprocessorLine(withoutComment(line, syntax_));
            if (word.starts_with('.') && sdasConditional(word, rest)) return;
            if (word == ".undefine" && !conditionals().isSkipping()) return sdasDirective(word, rest);
        }
    }
    if (conditionals().isSkipping()) return;
    std::string storage;
    line = object::trim(state_.macros.expand(line, storage));
    if (syntax_ == Syntax::Asm02 && line.starts_with('.')) return dotDirective(line.substr(1));
    statement(line);
}

void TextAssembler::preprocessorLine(std::string_view line) {
    const std::string word = takeKeyword(line, Syntax::Asm02);
    if (state_.macros.directive(word, line, [this](std::string_view text) { return constant(text); })) return;
    if (conditionals().isSkipping()) return;
    if (word == "error") throw SyntaxError(std::string(line));
    if (word == "include") include(includedName(line));
}

void TextAssembler::include(const std::string& name) {
    const std::string baseName = baseNameOf(name);
    if (state_.builtInIncludes.contains(baseName)) return;
    if (state_.includeDepth >= includeDepthLimit) throw LimitError("the includes are nested deeper", includeDepthLimit);
    if (++state_.includeCount > includeCountLimit) throw LimitError("there are more includes", includeCountLimit);
    if (const SourceFile* file = findInclude(name)) {
        ++state_.includeDepth;
        assemble(*file);
        --state_.includeDepth;
    } else if (environment_.builtInFiles.contains(builtInPath(baseName, environment_))) {
        includeBuiltIn(baseName);
    } else {
        throw SyntaxError("cannot find the include file " + object::inQuotes(name));
    }
}

// The runtime sees only built-in files, so that no file of the user's can change it.
const SourceFile* TextAssembler::findInclude(const std::string& name) {
    for (const std::string& path : pathsOfInclude(name, origin_.file, environment_)) {
        const SourceFile*& file = includedFiles_[path];
        if (!file && kind_ == TextKind::Runtime) {
            const auto found =
                environment_.builtInFiles.find(std::filesystem::path(path).lexically_normal().generic_string());
            if (found != environment_.builtInFiles.end())
                file = &environment_.sources.add(path, found->second, location_);
        } else if (!file) {
            file = readInclude(path, location_, environment_);
        }
        if (file) return file;
    }
    return nullptr;
}

void TextAssembler::includeBuiltIn(const std::string& name) {
    const std::string path = builtInPath(name, environment_);
    const SourceFile*& file = includedFiles_[path];
    if (!file) file = &environment_.sources.add(path, environment_.builtInFiles.at(path), location_);
    state_.builtInIncludes.insert(name);
    assemble(*file);
}

// statement = {label} [name ("=" | "equ") expression | mnemonic [operands]]
void TextAssembler::statement(std::string_view text) {
    while (takeLabel(text)) continue;
    if (isAtEnd(text) || (syntax_ != Syntax::Asm02 && takeAssignment(text))) return;
    const std::string_view start = text;
    pointAt(start);
    const std::string mnemonic = takeKeyword(text, syntax_);
    if (mnemonic.empty()) throw SyntaxError("expected an instruction");
    if (mnemonic == "equ") throw SyntaxError("'equ' needs a label");
    if (const auto macro = state_.blockMacros.find(mnemonic); macro != state_.blockMacros.end())
        return callMacro(macro->second, text);
    if (mnemonic[0] == '.' && mnemonic != ".link") return sdasDirective(mnemonic, text);
    if (directive(mnemonic, withoutComment(text, syntax_)) || instruction(mnemonic, text)) return;
    throw SyntaxError("unknown instruction " + object::inQuotes(start.substr(0, mnemonic.size())));
}

// label = name (":" | "::") | number "$:"
// `name: equ value` is a statement of its own, after which no text is left.
bool TextAssembler::takeLabel(std::string_view& text) {
    const bool isZ80 = syntax_ != Syntax::Asm02;
    const std::string_view name =
        text.substr(0, isZ80 ? nameLength(text, Syntax::Sdas) + numberedLabelLength(text) : nameLength(text, syntax_));
    std::string_view rest = object::trim(text.substr(name.size()));
    const bool hasColon = rest.starts_with(':');
    const bool isGlobal = isZ80 && rest.starts_with("::");
    if (name.empty() || (!hasColon && !isZ80)) return false;
    rest = object::trim(rest.substr(hasColon + isGlobal));
    if (isGlobal) setVisibility(name, true);
    if (std::string_view operand = rest; takeKeyword(operand, syntax_) == "equ" && (hasColon || !isAtEnd(operand))) {
        const Value value = valueOfText(withoutComment(operand, syntax_));
        pointAt(name);
        builder_.equate(labels_.declare(name), value);
        text = {};
        return false;
    }
    if (!hasColon) return false;
    defineLabel(name);
    text = rest;
    return true;
}

void TextAssembler::defineLabel(std::string_view name) {
    beginOutput();
    if (numberedLabelLength(name) != 0)
        return builder_.defineLabel(labels_.declareNumbered(state_.numberedScope, name));
    const SymbolId label = labels_.declare(name);
    state_.numberedScope = std::to_string(object::indexOf(label));
    noteDefinition(name);
    if (label == state_.unitLabel && builder_.fragment().size() == 0)
        state_.unitLabel.reset();
    else
        builder_.defineLabel(label);
}

// An instruction with a `#` operand follows sdasz80's rules in any Z80 text.
bool TextAssembler::instruction(std::string_view mnemonic, std::string_view text) {
    const InstructionSet& instructionSet = environment_.instructionSet;
    const bool isZ80 = syntax_ != Syntax::Asm02;
    const Syntax quoting = isZ80 ? Syntax::Sdas : syntax_;
    const std::vector<std::string_view> operands = splitOperands(withoutComment(text, quoting), quoting);
    const Syntax syntax = isZ80 && hasImmediateMark(operands) ? Syntax::Sdas : syntax_;
    const Statement statement{
        .mnemonic = mnemonic,
        .operands = operands,
        .evaluate = [this, syntax](std::string_view operand) { return valueOfText(operand, syntax); },
        .allowsExtensions = isZ80 ? syntax == Syntax::Sdas || kind_ == TextKind::Inline : state_.allows1805,
        .truncates = syntax == Syntax::Sdas};
    beginOutput();
    const std::optional<Instruction> parsed = instructionSet.parse(statement);
    if (!parsed) return state_.ops.emit(statement, builder_, instructionSet.disassemble);
    const Encoding encoding = instructionSet.encode(parsed->opcode);
    if (!environment_.features.has(encoding.needs)) {
        const auto hasIt = [&](const object::Variant& variant) { return variant.features.has(encoding.needs); };
        builder_.warning(Warning::MissingInstruction,
                         "the chosen CPU may lack this instruction; it needs --cpu=" +
                             std::string(std::ranges::find_if(instructionSet.cpu.variants, hasIt)->name));
    }
    Instruction shortForm = *parsed;
    shortForm.weight = loopWeight;
    if (encoding.shortForm && state_.relaxesLongBranches) shortForm.opcode = *encoding.shortForm;
    // On the 1802 a short branch depends on the placement, which the author of a proc cannot know.
    if (kind_ != TextKind::UserFile && syntax_ == Syntax::Asm02 && instructionSet.encode(shortForm.opcode).longForm)
        builder_.emitBranch(*parsed, shortForm);
    else
        builder_.emit(*parsed);
    return true;
}

// Makes sure that there is a fragment, and tells it the line.
void TextAssembler::beginOutput() {
    if (!builder_.inFragment()) {
        if (!state_.area.empty())
            beginAreaFragment(0);
        else if (kind_ == TextKind::Inline)
            throw SyntaxError("a built-in include file may hold only definitions");
        else if (syntax_ == Syntax::Asm02)
            builder_.beginAbsolute(state_.absoluteCounter);
        else
            builder_.beginFragment("");
    }
    if (kind_ == TextKind::Inline || builder_.isFirstPass()) return;
    std::vector<SourcePosition>& positions = builder_.object().positions;
    const SourceFile& file = *origin_.file;
    if (positions.empty() || positions.back().line != origin_.line || positions.back().file != file.name) {
        const uint32_t column = origin_.location.offset - file.lineStarts[origin_.line - 1] + 1;
        positions.push_back({file.name, origin_.line, builder_.fragment().name, column});
    }
    builder_.setPosition(static_cast<uint32_t>(positions.size() - 1));
}

Value TextAssembler::valueOf(std::string_view name) {
    if (name[0] == '[') return stampValue(name);
    const bool isNumbered = numberedLabelLength(name) != 0;
    if (const auto id = isNumbered ? labels_.findNumbered(state_.numberedScope, name) : labels_.find(name)) {
        const auto variable = variables_.find(*id);
        return variable != variables_.end() ? variable->second : builder_.valueOf(*id);
    }
    if (const std::optional<int> number = registerNamed(name); number && syntax_ == Syntax::Asm02) return *number;
    const bool importsUnknownNames = kind_ != TextKind::UserFile || syntax_ != Syntax::Asm02;
    // Much Asm/02 source is written for the default of that assembler, which ignores case.
    if (const auto id = importsUnknownNames ? std::nullopt : labels_.findIgnoringCase(name))
        return builder_.valueOf(*id);
    if (builder_.isFirstPass()) return 0;
    if (const std::optional<SymbolId> id = labels_.findInOtherProc(name)) return builder_.valueOf(*id);
    if (importsUnknownNames && !isNumbered) return builder_.valueOf(importer_(name));
    pointAt(name);
    builder_.error(object::inQuotes(name) + " is not defined");
    return 0;
}

// `$` is the start of the line, also after some of its bytes.
Value TextAssembler::here() {
    if (!lineAddress_) {
        beginOutput();
        lineAddress_ = builder_.here();
    }
    return *lineAddress_;
}

Value TextAssembler::valueOfText(std::string_view text, Syntax syntax) {
    pointAt(text);
    return evaluate(text, syntax, *this);
}

int TextAssembler::constant(Value value) {
    if (value.isConstant()) return value.offset;
    const std::string& name = builder_.object()[value.symbol].name;
    throw SyntaxError(builder_.isDefined(value.symbol) ? "expected a constant, not an address"
                                                       : object::inQuotes(name) + " is not defined");
}

}  // namespace elfc::assemble
