// Pragmas and `asm`.
#include <algorithm>
#include <cctype>

#include "parse/parser.h"
#include "preprocess/literals.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

std::string inLowerCase(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

bool holdsText(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace

void Parser::pragmas() {
    while (const std::optional<Token> pragma = tokens_.takePragma()) {
        const std::string_view text = pragma->text;
        const auto words = [&] {
            return preprocess::Lexer(std::string(text), pragma->location, preprocessor_.names(), diagnostics_)
                .tokensOfLine();
        };
        if (text.starts_with("pack(") || text.starts_with("pack (")) {
            packPragma(words());
        } else if (text.starts_with("elfc bind ")) {
            bindPragma(words());
        } else if (text.empty() || text == "elfc yielding on" || text == "elfc yielding off") {
            continue;  // the preprocessor marks the tokens that yield
        } else if (followsSdcc() && acceptSdccPragma(*pragma)) {
            continue;
        } else if (isAssemblyLine(text)) {
            addAssembly(std::string(text), pragma->location);
        } else {
            diagnostics_.warning(Warning::UnknownPragmas, pragma->location, "unknown pragma, which is ignored");
        }
    }
}

// 'pack' '(' [('push' | 'pop') [',']] [number] ')'
void Parser::packPragma(const std::vector<Token>& words) {
    const int usual = options_.layout.memberAlignment;
    if (words.size() == 3) memberAlignment_ = usual;
    for (const Token& word : words) {
        if (word.isWord("push")) pushedAlignments_.push_back(memberAlignment_);
        if (word.isWord("pop") && !pushedAlignments_.empty()) {
            memberAlignment_ = pushedAlignments_.back();
            pushedAlignments_.pop_back();
        }
        if (word.is(TokenKind::Number)) {
            memberAlignment_ = preprocess::integerLiteral(word, diagnostics_).value == 1 ? 1 : usual;
        }
    }
}

// 'elfc' 'bind' tag ('long' | 'unsigned' 'long' | 'float')
void Parser::bindPragma(const std::vector<Token>& words) {
    const std::string type = words.size() > 3 ? preprocess::spelling({words.begin() + 3, words.end()}) : "";
    const TypeKind kind = type == "long"            ? TypeKind::Long
                          : type == "unsigned long" ? TypeKind::UnsignedLong
                          : type == "float"         ? TypeKind::Float
                                                    : TypeKind::Void;
    if (kind == TypeKind::Void || !words[2].name) {
        return diagnostics_.error(words[0].location, "expected a tag, then 'long', 'unsigned long' or 'float'");
    }
    if (scopes_.findTag(words[2].name)) return;
    Tag* tag = types_.newTag(Tag::Kind::Struct, words[2].name, words[2].location);
    tag->type = types_.tagged(kind, tag);
    tag->isComplete = tag->yields = true;
    scopes_.declareTag(tag);
}

bool Parser::isAssemblyLine(std::string_view text) const {
    std::string word(text.begin(), std::find_if_not(text.begin(), text.end(), preprocess::isWordCharacter));
    std::string_view rest = text.substr(word.size());
    if (word.empty()) return text[0] == '.' || text[0] == '#' || text[0] == ';';
    if (rest.starts_with(':')) return true;
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    word = inLowerCase(word);
    // `mark` is an instruction of the 1802, and also how editors are given a heading.
    if (word == "mark" && !rest.empty() && rest[0] != ';') return false;
    // `align(4)` is other compilers' pragma, and `align 4` a directive.
    if (word == "elfc" || (word == "align" && rest.starts_with('('))) return false;
    if (!options_.isAssemblyWord || options_.isAssemblyWord(word)) return true;
    return rest.starts_with(':') || inLowerCase(std::string(rest.substr(0, 4))) == "equ " ||
           holdsText(assemblyDefinitions_, word) || holdsText(assemblyDefinitions_, "include");
}

// asm: 'asm' {'volatile' | 'inline'} '(' string {':' ...} ')' ';'
void Parser::assembly() {
    const Lexeme keyword = tokens_.take();
    const Location where = keyword.location;
    while (tokens_.accept(Keyword::Volatile) || tokens_.accept(Keyword::Inline)) continue;
    if (keyword.text == "__asm" && !tokens_.peek().is(TokenKind::LeftParen))
        return addAssembly(assemblyBlock(where), where);
    tokens_.expect(TokenKind::LeftParen);
    const std::string text = assemblyString();
    std::vector<Expr*> outputs;
    for (int list = 1; tokens_.accept(TokenKind::Colon); ++list) {
        constexpr int outputList = 1, clobberList = 3;
        // Every register and all memory count as changed, so a list of clobbers adds nothing.
        while (list == clobberList && (tokens_.accept(TokenKind::String) || tokens_.accept(TokenKind::Comma))) continue;
        if (list >= clobberList || !text.empty() || !function_ || !tokens_.peek().is(TokenKind::String)) continue;
        do {
            barrierOperand(outputs, list == outputList);
        } while (tokens_.accept(TokenKind::Comma));
    }
    if (tokens_.peek().is(TokenKind::String) || tokens_.peek().is(TokenKind::Comma) ||
        tokens_.peek().is(TokenKind::LeftBracket))
        fail(tokens_.peek().location, "'asm' with operands is not supported");
    tokens_.expect(TokenKind::RightParen);
    tokens_.expectSemicolon();
    addAssembly(text, where);
}

// operand: string '(' expression ')'
// An `asm` without text changes no value, except that an input named by a digit becomes the output of that number.
void Parser::barrierOperand(std::vector<Expr*>& outputs, bool isOutput) {
    const Location where = tokens_.peek().location;
    const std::string constraint = stringText();
    tokens_.expect(TokenKind::LeftParen);
    Expr* operand = expression();
    tokens_.expect(TokenKind::RightParen);
    if (isOutput) {
        Expr* address = operators_.shared(operators_.addressOf(operand, where));
        outputs.push_back(operators_.object(address, operand->type));
        operand = address;
    } else if (const size_t digit = constraint.find_first_of("0123456789"); digit != std::string::npos) {
        const auto number = static_cast<size_t>(constraint[digit] - '0');
        if (number >= outputs.size()) fail(where, "the 'asm' has no such output");
        operand = operators_.assign(outputs[number], operators_.cast(operand, outputs[number]->type, where), where);
    }
    emit().discard(operand);
}

void Parser::addAssembly(const std::string& text, Location where) {
    const std::string lower = inLowerCase(text);
    if (holdsText(lower, ".op") || holdsText(lower, "define") || holdsText(lower, "include"))
        assemblyDefinitions_ += lower + '\n';
    if (!function_) return symbols_.addAssembly(text, where);
    emit().locate(where);
    emit().assembly(text);
}

}  // namespace elfc::parse
