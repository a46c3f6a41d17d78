#include "cpu/cdp1802/generate/foreign.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

#include "codegen/emit/target.h"
#include "cpu/cdp1802/generate/linkage.h"
#include "cpu/cdp1802/generate/routine_calls.h"
#include "cpu/cdp1802/registers.h"
#include "object/text.h"

namespace elfc::cdp1802 {

namespace {

using Items = std::vector<assemble::Item>;

constexpr int expressionStack = 7;
constexpr int dispatcher = 9;
constexpr int resultRegister = 10;
constexpr int frameBase = 11;
constexpr int stackArgument = 12;

void addAll(Items& items, const Items& more) { items.insert(items.end(), more.begin(), more.end()); }

Items loadRegister(int number, assemble::Value value) {
    return {make(Opcode::Ldi, value.low()), make(Opcode::Plo + number), make(Opcode::Ldi, value.high()),
            make(Opcode::Phi + number)};
}

// Naming the table is what links it. Its unit starts two bytes before the dispatcher.
Items loadDispatcher(const codegen::ForeignAbi::Setting& setting) {
    return loadRegister(dispatcher, setting.linksSupport ? assemble::Value(setting.list.symbol("__elfc_table"), 2)
                                                         : setting.supportAddress + 1);
}

bool isAmong(std::string_view word, std::string_view list) {
    while (!list.empty())
        if (object::takeWord(list) == word) return true;
    return false;
}

// The names and numbers on a line, in lower case, and each other character by itself.
std::vector<std::string> tokensOf(std::string_view line) {
    std::vector<std::string> tokens;
    bool isInWord = false;
    for (const char letter : line) {
        if (letter == ';') break;
        const bool isWord = object::isWordCharacter(letter) || letter == '$';
        if (isWord && isInWord)
            tokens.back() += object::toLower(letter);
        else if (!std::isspace(static_cast<unsigned char>(letter)))
            tokens.emplace_back(1, object::toLower(letter));
        isInWord = isWord;
    }
    return tokens;
}

// Whether a statement is known to have no use for R7, R9 and RB. Anything that is not listed may have.
bool isSelfContained(std::span<const std::string> tokens, const std::set<std::string>& labels) {
    if (tokens.empty()) return true;
    const std::string& mnemonic = tokens[0];
    const auto isScratch = [&](size_t i) { return isAmong(tokens[i], "r0 r1 r2 r8 ra rc rd re rf"); };
    if (isAmong(
            mnemonic,
            "idl irx ldxa stxd adc sdb shrc rshr smb req seq shlc rshl nop ldx or and xor add sd shr sm shl out inp "
            "adci sdbi smbi ldi ori ani xri adi sdi smi clc stc"))
        return true;
    if (tokens.size() < 2) return false;
    if (isAmong(mnemonic, "ldn inc dec lda str glo ghi plo phi sex push pop"))
        return tokens.size() == 2 && isScratch(1);
    if (mnemonic == "load") return tokens.size() > 2 && isScratch(1) && tokens[2] == ",";
    if (mnemonic == "copy") return tokens.size() == 4 && isScratch(1) && isScratch(3);
    if (isAmong(mnemonic, "br bq bz bdf b1 b2 b3 b4 bnq bnz bnf bn1 bn2 bn3 bn4 lbr lbq lbz lbdf lbnq lbnz lbnf"))
        return tokens.size() == 2 && (labels.contains(tokens[1]) || tokens[1] == "$");
    return mnemonic == "call" && tokens.size() == 2 && isAmong(tokens[1], "o_type o_msg o_readkey o_input");
}

class ElfcAbi final : public codegen::ForeignAbi {
public:
    explicit ElfcAbi(object::Features features) : features_(features) {
        facts_.hasSecondStack = true;
        facts_.stackPointerName = "__elfc_stack_pointer";
        facts_.stackLimitSymbol = "es_min";
        facts_.stackOverflowSymbol = "auto_err";
        facts_.stackMargin = 32;
        facts_.stackRegisters = codegen::bytesOfPair(pairOfRegister(stackArgument));
        facts_.calleeRegisters = codegen::bytesOfPair(leafPair);
        facts_.reservedUnits = codegen::pairMask(pagePair);
    }

    const Facts& facts() const override { return facts_; }

    // The caller's pad after a struct only guards a result until it is copied, which generated code does at once.
    codegen::ForeignLayout layOut(const ir::Signature& signature) const override {
        codegen::ForeignLayout layout;
        for (size_t i = 0; i < signature.parameters.size(); ++i) {
            const int size =
                codegen::isResultAddress(signature, i) ? 0 : codegen::sizeInMemory(signature.parameters[i]);
            layout.arguments.push_back({{}, layout.stackSize, size + size % 2});
            layout.stackSize += layout.arguments.back().size;
        }
        layout.result = codegen::bytesOfPair(pairOfRegister(resultRegister));
        if (signature.result.aggregateSize != 0 || signature.result.width > ir::Width::Word)
            layout.wideResult = codegen::ForeignLayout::WideResult::ReturnedAddress;
        return layout;
    }

    bool needsFrame(std::span<const std::string_view> texts) const override {
        std::vector<std::vector<std::string>> statements;
        std::set<std::string> labels;
        for (std::string_view text : texts) {
            while (!text.empty()) {
                std::vector<std::string>& tokens = statements.emplace_back(tokensOf(object::takeLine(text)));
                if (tokens.size() < 2 || tokens[1] != ":") continue;
                labels.insert(tokens[0]);
                tokens.erase(tokens.begin(), tokens.begin() + 2);
            }
        }
        return !std::ranges::all_of(statements, [&](const auto& tokens) { return isSelfContained(tokens, labels); });
    }

    bool needsSupport(std::string_view text) const override {
        std::string lower;
        while (!text.empty())
            if (const std::string_view line = object::takeLine(text); !line.starts_with(';'))
                lower += object::toLower(line) + '\n';
        const auto mentions = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
        return mentions("gosub") || mentions("rsub") || mentions("sep") || mentions("d9") || mentions("include");
    }

    void addCallStubs(std::span<const CallStub> stubs, const Setting& setting) const override {
        for (const CallStub& stub : stubs) {
            assemble::Unit& unit = setting.list.units.emplace_back();
            unit.symbol = stub.symbol;
            unit.items = {make(Opcode::Glo + stackArgument), make(Opcode::Plo + expressionStack),
                          make(Opcode::Ghi + stackArgument), make(Opcode::Phi + expressionStack)};
            addAll(unit.items, loadDispatcher(setting));
            addAll(unit.items, stub.callee == codegen::SymbolId::None
                                   ? jumpThroughLeafPair(setting.list)
                                   : Items{farBranch(Opcode::Br, stub.callee, features_)});
        }
    }

    void addEntry(codegen::CompiledFunction& function, const codegen::ForeignLayout& /*layout*/,
                  const codegen::Interruption& interruption, const Setting& setting) const override {
        const auto changes = [&](int number) { return function.changes & codegen::pairMask(pairOfRegister(number)); };
        const int stack = registerOf(stackPair);
        Items entry{make(Opcode::Ghi + expressionStack), make(Opcode::Stxd), make(Opcode::Phi + stackArgument),
                    make(Opcode::Glo + expressionStack), make(Opcode::Stxd), make(Opcode::Plo + stackArgument)};
        Items exit{make(Opcode::Inc + stack)};
        if (changes(frameBase)) {
            addAll(entry, {make(Opcode::Ghi + frameBase), make(Opcode::Stxd), make(Opcode::Glo + frameBase),
                           make(Opcode::Stxd)});
            addAll(exit, {make(Opcode::Lda + stack), make(Opcode::Plo + frameBase), make(Opcode::Lda + stack),
                          make(Opcode::Phi + frameBase)});
        }
        Items restore;
        for (const codegen::SharedMemory& area : interruption.memory) {
            addAll(entry, loadRegister(expressionStack, area.start));
            Items back = loadRegister(expressionStack, area.start.plus(area.size - 1));
            for (int i = 0; i < area.size; ++i) {
                addAll(entry, {make(Opcode::Lda + expressionStack), make(Opcode::Stxd)});
                addAll(back, {make(Opcode::Lda + stack), make(Opcode::Str + expressionStack),
                              make(Opcode::Dec + expressionStack)});
            }
            restore.insert(restore.begin(), back.begin(), back.end());
        }
        exit.insert(exit.begin() + 1, restore.begin(), restore.end());
        addAll(exit, {make(Opcode::Lda + stack), make(Opcode::Plo + expressionStack), make(Opcode::Ldn + stack),
                      make(Opcode::Phi + expressionStack)});
        if (setting.page)
            addAll(entry, {make(Opcode::Ldi, assemble::Value(*setting.page).high()),
                           make(Opcode::Phi + registerOf(pagePair))});
        if (changes(dispatcher)) addAll(exit, loadDispatcher(setting));
        function.surround(entry, exit);
    }

    Items frameSetUp(int frameSize, const Setting& setting) const override {
        Items items = loadRegister(frameBase, setting.list.symbol("C" + std::string(facts_.stackPointerName)));
        addAll(items,
               {make(Opcode::Lda + frameBase), make(Opcode::Plo + expressionStack), make(Opcode::Ldn + frameBase),
                make(Opcode::Phi + expressionStack), make(Opcode::Glo + expressionStack),
                make(Opcode::Adi, frameSize & 0xff), make(Opcode::Plo + frameBase), make(Opcode::Ghi + expressionStack),
                make(Opcode::Adci, frameSize >> 8), make(Opcode::Phi + frameBase)});
        addAll(items, loadDispatcher(setting));
        return items;
    }

    std::optional<codegen::RoutineCall> callRoutine(const codegen::Convention& routine, assemble::Value entry,
                                                    std::span<const ir::Routine::Member> members) const override {
        return cdp1802::callRoutine(routine, entry, members);
    }

private:
    object::Features features_;
    Facts facts_;
};

}  // namespace

std::unique_ptr<codegen::ForeignAbi> makeForeignAbi(object::Features features) {
    return std::make_unique<ElfcAbi>(features);
}

}  // namespace elfc::cdp1802
