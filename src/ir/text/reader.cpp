// Reads the text form. It trusts nothing, since the text may come from a damaged object file.
#include <algorithm>
#include <charconv>
#include <optional>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "ir/text/old_assembly.h"
#include "ir/text/text.h"
#include "ir/text/verify.h"
#include "ir/text/words.h"
#include "support/diagnostics.h"

namespace elfc::ir {
namespace {

using Words = std::span<const std::string_view>;

// Removes the text up to and with the first `separator`, and gives it without.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

void splitWords(std::string_view line, std::vector<std::string_view>& words) {
    const char* const end = line.data() + line.size();
    for (const char* at = line.data(); at != end && *at != ';';) {
        const char* const start = at++;
        if (*start == ' ') continue;
        const bool isString = *start == '"';
        while (at != end && *at != (isString ? '"' : ' ')) ++at;
        if (isString && at != end) ++at;
        words.emplace_back(start, at - start);
    }
}

template <typename Enumeration>
std::optional<Enumeration> lookUpWord(Words table, std::string_view word) {
    const auto found = std::ranges::find(table, word);
    if (found == table.end()) return std::nullopt;
    return static_cast<Enumeration>(found - table.begin());
}

class TextReader {
public:
    explicit TextReader(std::string_view text) {
        for (int number = 1; !text.empty(); ++number) {
            const size_t first = words_.size();
            splitWords(takeUntil(text, '\n'), words_);
            if (words_.size() > first) lines_.push_back({number, first, words_.size() - first});
        }
    }

    // Symbols are declared in a first pass, so that any line may name any of them.
    Module read() {
        for (at_ = 0; at_ < lines_.size(); ++at_) declare(line());
        for (at_ = 0; at_ < lines_.size(); ++at_) define(line());
        verify(module_);
        return std::move(module_);
    }

private:
    struct Line {
        int number;
        size_t first;
        size_t count;
    };

    Words line() const { return Words(words_).subspan(lines_[at_].first, lines_[at_].count); }

    void expect(bool isRight, const char* wanted) const {
        if (isRight) return;
        const int number = lines_[std::min(at_, lines_.size() - 1)].number;
        throw BuildError("damaged intermediate code: line " + std::to_string(number) + ": expected " + wanted);
    }

    template <typename Number>
    Number number(std::string_view word) const {
        Number value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        expect(error == std::errc() && end == word.data() + word.size(), "a number in range");
        return value;
    }

    std::string unescaped(std::string_view word) const {
        std::string text;
        for (size_t i = 0; i < word.size(); ++i) {
            if (word[i] != '\\') {
                text += word[i];
                continue;
            }
            expect(i + 2 < word.size() && hexDigits.find(word[i + 1]) < 16 && hexDigits.find(word[i + 2]) < 16,
                   "two hexadecimal digits");
            text += static_cast<char>(hexDigits.find(word[i + 1]) * 16 + hexDigits.find(word[i + 2]));
            i += 2;
        }
        return text;
    }

    std::string string(std::string_view word) const {
        expect(word.size() >= 2 && word.front() == '"' && word.back() == '"', "a string");
        return unescaped(word.substr(1, word.size() - 2));
    }

    Width width(std::string_view word) const {
        expect(word.size() == 1 && word != " " && widthLetters.find(word) != std::string_view::npos, "a width");
        return static_cast<Width>(widthLetters.find(word));
    }

    ValueType type(std::string_view word) const {
        ValueType result;
        result.isSigned = takePrefix(word, "s");
        result.isFloat = takePrefix(word, "f");
        result.width = width(takeUntil(word, '#'));
        if (!word.empty()) result.aggregateSize = number<uint16_t>(word);
        return result;
    }

    Signature signature(std::string_view word) const {
        Signature result;
        std::string_view inside = takeUntil(word, ')').substr(1);
        for (std::string_view list = takeUntil(inside, '/'); !list.empty();)
            result.parameters.push_back(type(takeUntil(list, ',')));
        if (!inside.empty()) result.namedCount = number<uint16_t>(inside);
        result.result = type(word);
        return result;
    }

    Position position(std::string_view word) const {
        word.remove_prefix(1);
        if (word.empty()) return {};
        const auto origin = number<size_t>(takeUntil(word, ':'));
        expect(origin < origins_.size(), "a known origin");
        const auto lineNumber = number<uint32_t>(takeUntil(word, ':'));
        return {origins_[origin], lineNumber, number<uint32_t>(word)};
    }

    template <typename Thing>
    Thing* named(const std::unordered_map<std::string_view, Thing*>& table, std::string_view word) const {
        const auto found = table.find(word);
        expect(found != table.end(), "a name that is defined");
        return found->second;
    }

    template <typename Thing>
    void enter(std::unordered_map<std::string_view, Thing*>& table, std::string_view word, Thing* thing) const {
        expect(table.emplace(word, thing).second, "a name that is not yet defined");
    }

    Value value(std::string_view word) const {
        expect(word.size() >= 1, "a value");
        if (word[0] == '%') return named(results_, word);
        if (word[0] == '@' || word[0] == '$') {
            const std::string_view name = word.substr(0, word.find_first_of("+-"));
            word.remove_prefix(name.size());
            takePrefix(word, "+");
            return Value::address(named(name[0] == '@' ? symbols_ : locals_, name),
                                  word.empty() ? 0 : number<int>(word));
        }
        const Width size = width(word.substr(0, 1));
        return word.substr(1) == "?" ? Value::undefined(size) : Value::constant(size, number<int64_t>(word.substr(1)));
    }

    std::string assemblyText(std::string_view word) const {
        return version_ == 1 ? convertVersion1Assembly(string(word)) : string(word);
    }

    void declare(Words words) {
        if (words[0] == "elfc-ir") {
            version_ = words.size() == 3 ? number<int>(words[1]) : 0;
            expect(version_ >= 1 && version_ <= textVersion, "a version that this compiler reads");
            expect(words_.back() == "end" && lines_.back().count == 1, "`end` on the last line");
            module_.name = string(words[2]);
        } else if (words[0] == "origin") {
            expect(words.size() == 3, "a file and a function");
            origins_.push_back(std::make_shared<const Origin>(Origin{string(words[1]), string(words[2])}));
        } else if (words[0] == "function" || words[0] == "global") {
            expect(words.size() >= 2 && words[1][0] == '@', "a symbol");
            const std::string name = unescaped(words[1].substr(1));
            expect(!module_.find(name), "a name that is not yet defined");
            if (words[0] == "global")
                return enter<Symbol>(symbols_, words[1], module_.addGlobal(name, Linkage::Internal));
            Function* function = module_.addFunction(name, Linkage::Internal);
            enter<Symbol>(symbols_, words[1], function);
            for (const std::string_view word : words.subspan(2))
                if (!readSymbolWord(*function, word)) readFunctionWord(*function, word);
        }
    }

    void define(Words words) {
        if (words[0] == "function") {
            if (words.back() == "{") readBody(*named(symbols_, words[1])->asFunction());
        } else if (words[0] == "global") {
            Global& global = *named(symbols_, words[1])->asGlobal();
            for (const std::string_view word : words.subspan(2))
                if (!readSymbolWord(global, word)) readGlobalWord(global, word);
        } else if (words[0] == "sdcc") {
            const std::optional<SdccMode> mode = lookUpWord<SdccMode>(sdccModeWords, words.back());
            expect(mode.has_value(), "a calling convention");
            module_.sdcc = mode.value_or(SdccMode::Off);
        } else if (words[0] == "assembly") {
            FileAssembly& added = module_.assembly.emplace_back();
            for (const std::string_view word : words.subspan(1)) {
                if (word[0] == '@')
                    added.after = named(symbols_, word);
                else if (word[0] == '!')
                    added.position = position(word);
                else
                    added.text = assemblyText(word);
            }
        } else {
            expect(words[0] == "elfc-ir" || words[0] == "exports" || words[0] == "origin" || words[0] == "end",
                   "a definition");
        }
    }

    DeclaredType declaredType(std::string_view word) const {
        const std::string_view shape = takeUntil(word, ':');
        return {unescaped(word), unescaped(shape)};
    }

    bool readSymbolWord(Symbol& symbol, std::string_view word) const {
        if (word[0] == '!')
            symbol.position = position(word);
        else if (word == "pinned")
            symbol.isPinned = true;
        else if (word == "optional")
            symbol.isOptional = true;
        else if (takePrefix(word, "unlikesdcc:"))
            symbol.unlikeSdcc = unescaped(word);
        else if (takePrefix(word, "type:"))
            symbol.declaredType = declaredType(word);
        else if (takePrefix(word, "record:"))
            symbol.recordTag = number<uint32_t>(word);
        else if (word == "exposed")
            symbol.isExposed = true;
        else if (takePrefix(word, "library:"))
            symbol.libraryName = unescaped(word);
        else if (const auto linkage = lookUpWord<Linkage>(linkageWords, word))
            symbol.linkage = *linkage;
        else
            return readHardwareWord(symbol.hardware, word);
        return true;
    }

    bool readHardwareWord(Hardware& hardware, std::string_view word) const {
        if (const auto space = lookUpWord<Hardware::Space>(spaceWords, word))
            hardware.space = *space;
        else if (const auto role = lookUpWord<Hardware::Role>(roleWords, word))
            hardware.role = *role;
        else if (word == "banked")
            hardware.isBanked = true;
        else if (word == "nonbanked")
            hardware.isNonBanked = true;
        else if (takePrefix(word, "at:"))
            hardware.address = number<uint16_t>(word);
        else if (takePrefix(word, "segment:"))
            hardware.segment = number<uint16_t>(word);
        else if (takePrefix(word, "vector:"))
            hardware.vector = number<uint8_t>(word);
        else if (takePrefix(word, "align:"))
            hardware.alignment = number<uint16_t>(word);
        else if (takePrefix(word, "section:"))
            hardware.section = unescaped(word);
        else
            return false;
        return true;
    }

    void readFunctionWord(Function& function, std::string_view word) const {
        if (word[0] == '(')
            function.signature = signature(word);
        else if (word == "noreturn")
            function.neverReturns = true;
        else if (word == "returnstwice")
            function.returnsTwice = true;
        else if (word == "keepshape")
            function.isLeftAsWritten = true;
        else if (const auto inlining = lookUpWord<Inlining>(inliningWords, word))
            function.inlining = *inlining;
        else if (!readCallingWord(function.signature.calling, word))
            expect(word == "{", "an attribute of a function");
    }

    static bool readCallingWord(Calling& calling, std::string_view word) {
        if (const auto kind = lookUpWord<Calling::Kind>(callingWords, word))
            calling.kind = *kind;
        else if (word == "calleeremoves")
            calling.calleeRemovesArguments = true;
        else
            return false;
        return true;
    }

    void readGlobalWord(Global& global, std::string_view word) const {
        if (word[0] == '"') {
            const std::string bytes = string(word);
            global.bytes.assign(bytes.begin(), bytes.end());
        } else if (takePrefix(word, "size:")) {
            global.size = number<int>(word);
        } else if (word == "constant") {
            global.isConstant = true;
        } else if (word == "literal") {
            global.isLiteral = true;
        } else {
            const int offset = number<int>(takeUntil(word, '='));
            global.pointers.push_back({offset, value(word)});
        }
    }

    void readLocal(Function& function, Words words) {
        expect(words.size() >= 2 && words[1][0] == '$', "a local");
        Local* local = function.addLocal(unescaped(words[1].substr(1, words[1].find('\'') - 1)), 0);
        enter<Symbol>(locals_, words[1], local);
        for (std::string_view word : words.subspan(2)) {
            if (takePrefix(word, "size:"))
                local->size = number<int>(word);
            else if (takePrefix(word, "frame:"))
                local->frameOffset = number<int>(word);
            else
                expect(readSymbolWord(*local, word), "an attribute of a local");
        }
    }

    // Operands wait until every name of the function is known.
    void readBody(Function& function) {
        struct Pending {
            Instruction* instruction;
            size_t line;
            Words words;
        };
        std::vector<Pending> pending;
        for (++at_; expect(at_ < lines_.size(), "`}`"), line()[0] != "}"; ++at_) {
            const Words words = line();
            if (words[0] == "local") {
                readLocal(function, words);
            } else if (words[0][0] == '.' && words[0].back() == ':') {
                enter(blocks_, words[0].substr(0, words[0].size() - 1), function.addBlock());
            } else {
                const bool hasResult = words[0][0] == '%';
                expect(function.hasBody() && (!hasResult || (words.size() >= 3 && words[1] == "=")), "an instruction");
                std::string_view operation = words[hasResult ? 2 : 0];
                const auto row = std::ranges::find(opTable, takeUntil(operation, '.'), &OpRow::name);
                expect(row != std::end(opTable) && hasResult == !operation.empty(),
                       "an operation, with a width if it has a result");
                Instruction* made = function.create(row->op, hasResult ? width(operation) : Width::None);
                made->moveTo(function.blocks().back());
                if (hasResult) enter(results_, words[0], made);
                pending.push_back({made, at_, words.subspan(hasResult ? 3 : 1)});
            }
        }
        const size_t closing = at_;
        Position current;
        for (const Pending& entry : pending) {
            at_ = entry.line;
            entry.instruction->position = current;
            readOperands(*entry.instruction, entry.words);
            current = entry.instruction->position;
        }
        at_ = closing;
        locals_ = {};
        results_ = {};
        blocks_ = {};
    }

    void readOperands(Instruction& instruction, Words words) const {
        std::vector<Value> operands;
        std::vector<Block*> blocks;
        std::shared_ptr<Signature> given;
        if (instruction.op == Op::Compare || instruction.op == Op::FCompare) {
            const auto condition = words.empty() ? std::nullopt : lookUpWord<Condition>(conditionWords, words[0]);
            expect(condition.has_value(), "a condition");
            instruction.condition = *condition;
            words = words.subspan(1);
        }
        for (std::string_view word : words) {
            if (word[0] == '.')
                blocks.push_back(named(blocks_, word));
            else if (word[0] == '!')
                instruction.position = position(word);
            else if (word[0] == '(')
                instruction.signature = given = std::make_shared<Signature>(signature(word));
            else if (word[0] == '"')
                instruction.text = std::make_shared<const std::string>(assemblyText(word));
            else if (word == "nsw")
                continue;  // version 1 marks signed arithmetic, which wraps like any other
            else if (word == "smallcount")
                instruction.hasSmallCount = true;
            else if (word == "number")
                instruction.isNumber = true;
            else if (word == "nevernumber")
                instruction.isNeverNumber = true;
            else if (word == "array")
                instruction.isInArray = true;
            else if (word == "volatile")
                instruction.isVolatile = true;
            else if (takePrefix(word, "member:"))
                instruction.member = instruction.member.then(member(word));
            else if (instruction.op == Op::Parameter)
                instruction.index = number<uint16_t>(word);
            else if (!given || !readCallingWord(given->calling, word))
                operands.push_back(value(word));
        }
        expect(instruction.op != Op::Call || !operands.empty(), "a callee");
        instruction.setOperands(operands);
        instruction.setBlocks(blocks);
        if (!instruction.signature && instruction.callee())
            instruction.signature = std::make_shared<const Signature>(instruction.callee()->signature);
    }

    MemberSpan member(std::string_view word) const {
        MemberSpan result;
        result.tag = number<uint32_t>(takeUntil(word, ':'));
        result.recordSize = number<uint16_t>(takeUntil(word, ':'));
        result.begin = number<uint16_t>(takeUntil(word, ':'));
        result.end = number<uint16_t>(word);
        return result;
    }

    std::vector<std::string_view> words_;
    std::vector<Line> lines_;
    size_t at_ = 0;
    Module module_;
    std::vector<std::shared_ptr<const Origin>> origins_;
    int version_ = textVersion;
    std::unordered_map<std::string_view, Symbol*> symbols_;
    std::unordered_map<std::string_view, Symbol*> locals_;
    std::unordered_map<std::string_view, Instruction*> results_;
    std::unordered_map<std::string_view, Block*> blocks_;
};

}  // namespace

Module fromText(std::string_view text) { return TextReader(text).read(); }

std::vector<std::string_view> exportedNames(std::string_view text) {
    takeUntil(text, '\n');
    std::vector<std::string_view> names;
    if (takePrefix(text, "exports")) splitWords(takeUntil(text, '\n'), names);
    return names;
}

}  // namespace elfc::ir
