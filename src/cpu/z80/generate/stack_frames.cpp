// Frames on the stack, for a program with tasks. A function is generated as if its frame were static, and without IX;
// then each mention of that memory is rewritten to go through IX, which every kernel keeps for each task.
//
// IX points to the caller's IX. Below that come the arguments of foreign calls, the spilled values and the variables.
#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "cpu/statements.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {
namespace {

using enum Mnemonic;

constexpr int largestFrameByPushes = 10;
constexpr int stackOfFarAccess = 8;

class FrameRewriter {
public:
    // `starts` has the displacement from IX of each symbol that lies in the frame.
    explicit FrameRewriter(std::map<assemble::SymbolId, int> starts) : starts_(std::move(starts)) {}

    void rewrite(std::vector<assemble::Item>& items) {
        for (assemble::Item& item : items) {
            const auto* instruction = std::get_if<assemble::Instruction>(&item);
            if (!instruction || !rewrite(*instruction)) result_.push_back(std::move(item));
        }
        items = std::move(result_);
    }

private:
    void add(std::initializer_list<assemble::Item> items) { result_.insert(result_.end(), items); }

    bool rewrite(const assemble::Instruction& instruction) {
        const size_t at = starts_.contains(instruction.operands[0].symbol) ? 0 : 1;
        const assemble::Value value = instruction.operands[at];
        if (!starts_.contains(value.symbol)) return false;
        const int displacement = starts_.at(value.symbol) + value.offset;
        const Form& form = formOf(instruction);
        const Mode mode = at == 0 ? form.first : form.second;
        const Mode other = at == 0 ? form.second : form.first;
        if (mode == Mode::AtIx) {
            accessByte(instruction, at, displacement);
        } else if (mode == Mode::Memory) {
            transfer(other, at == 0, displacement);
        } else if (value.part == object::Part::Whole) {
            loadAddress(other, displacement);
        } else {
            const bool usesBc = other == Mode::B || other == Mode::C || other == Mode::AtBc;
            const codegen::Pair pair = usesBc ? de : bc;
            const Mode half = modeOfUnit(codegen::lowOf(pair) + (value.part == object::Part::High));
            add({make(Push, modeOfPair(pair))});
            loadAddress(modeOfPair(pair), displacement);
            add({at == 0 ? make(form.mnemonic, half) : make(form.mnemonic, {other, instruction.operands[0]}, half),
                 make(Pop, modeOfPair(pair))});
        }
        return true;
    }

    void pushAndMoveIx(int distance) {
        add({make(Push, Mode::Ix), make(Push, Mode::Af), make(Push, Mode::De), make(Ld, Mode::De, immediate(distance)),
             make(Add, Mode::Ix, Mode::De), make(Pop, Mode::De), make(Pop, Mode::Af)});
    }

    void accessByte(assemble::Instruction instruction, size_t at, int displacement) {
        const bool isNear = displacement == static_cast<int8_t>(displacement);
        if (!isNear) pushAndMoveIx(displacement);
        instruction.operands[at] = isNear ? displacement : 0;
        add({instruction});
        if (!isNear) add({make(Pop, Mode::Ix)});
    }

    void transfer(Mode place, bool isStore, int displacement) {
        if (place == Mode::Iy) {
            add({make(Push, Mode::Iy), make(Ex, Mode::AtSp, Mode::Hl)});
            transfer(Mode::Hl, isStore, displacement);
            add({make(Ex, Mode::AtSp, Mode::Hl), make(Pop, Mode::Iy)});
        } else if (place >= Mode::Bc) {
            const codegen::Pair pair = place == Mode::Bc ? bc : place == Mode::De ? de : hl;
            for (int half = 0; half < 2; ++half)
                transfer(modeOfUnit(codegen::lowOf(pair) + half), isStore, displacement + half);
        } else {
            accessByte(isStore ? make(Ld, Mode::AtIx, place) : make(Ld, place, Mode::AtIx), isStore ? 0 : 1,
                       displacement);
        }
    }

    void loadAddress(Mode pair, int displacement) {
        constexpr int mostSteps = 12;
        if (displacement > 0 || displacement < -mostSteps) {
            pushAndMoveIx(displacement);
            return add({make(Ex, Mode::AtSp, Mode::Ix), make(Pop, pair)});
        }
        add({make(Push, Mode::Ix), make(Pop, pair)});
        result_.insert(result_.end(), -displacement, make(Dec, pair));
    }

    const std::map<assemble::SymbolId, int> starts_;
    std::vector<assemble::Item> result_;
};

int argumentBytesOf(const std::vector<assemble::Item>& items, assemble::SymbolId arguments) {
    int bytes = 0;
    for (const assemble::Item& item : items)
        if (const auto* instruction = std::get_if<assemble::Instruction>(&item))
            for (const assemble::Value operand : instruction->operands)
                if (!operand.isConstant() && operand.symbol == arguments) bytes = std::max(bytes, -operand.offset);
    return bytes;
}

// Text that leaves the stack changed, looks at it, or is entered or left midway, must keep IX itself, as in SDCC.
bool needsIxKept(const assemble::Text& text, bool isAlone) {
    int pushed = 0;
    bool mayChangeIx = false;
    for (const cpu::Statement& statement : cpu::statementsOf(text.text)) {
        const std::string& mnemonic = statement.mnemonic;
        const bool jumps = mnemonic == "jp" || mnemonic == "jr" || mnemonic == "djnz";
        pushed += (mnemonic == "push") - (mnemonic == "pop");
        if (pushed < 0 || mnemonic.starts_with("ret") || statement.first == "sp" || statement.first == "(sp)" ||
            statement.second == "sp" || (!isAlone && (jumps || statement.isLabelled)) ||
            (mnemonic == "jp" && (statement.first.starts_with('(') || statement.first.starts_with('_'))))
            return false;
        mayChangeIx |= mnemonic == "call" || mnemonic == "rst" || statement.first.starts_with("ix");
    }
    return mayChangeIx && pushed == 0;
}

void keepIxAcrossTexts(std::vector<assemble::Item>& items) {
    const auto isText = [](const assemble::Item& item) { return std::holds_alternative<assemble::Text>(item); };
    const bool isAlone = std::ranges::count_if(items, isText) == 1;
    std::vector<assemble::Item> result;
    for (assemble::Item& item : items) {
        const bool isWrapped = isText(item) && needsIxKept(std::get<assemble::Text>(item), isAlone);
        if (isWrapped) result.emplace_back(make(Push, Mode::Ix));
        result.push_back(std::move(item));
        if (isWrapped) result.emplace_back(make(Pop, Mode::Ix));
    }
    items = std::move(result);
}

}  // namespace

int moveFrameToStack(codegen::CompiledFunction& function, const codegen::StackFrame& frame) {
    std::vector<assemble::Item>& items = function.unit.items;
    keepIxAcrossTexts(items);
    const int size = frame.size + argumentBytesOf(items, frame.arguments);
    FrameRewriter({{frame.symbol, -size}, {frame.arguments, 0}}).rewrite(items);
    if (size == 0) return 2;

    std::vector<assemble::Item> entry{make(Push, Mode::Ix), make(Ld, Mode::Ix, immediate(0)),
                                      make(Add, Mode::Ix, Mode::Sp)};
    if (size <= largestFrameByPushes) {
        entry.insert(entry.end(), (size + 1) / 2, make(Push, Mode::Af));
    } else {
        entry.insert(entry.end(), {make(Ld, Mode::Iy, immediate(-size)), make(Add, Mode::Iy, Mode::Sp),
                                   make(Ld, Mode::Sp, Mode::Iy)});
        function.changes |= codegen::pairMask(iy);
    }
    function.surround(entry, {make(Ld, Mode::Sp, Mode::Ix), make(Pop, Mode::Ix)});
    return size + 3 + stackOfFarAccess;
}

void readArgumentsFromFrame(std::vector<assemble::Item>& items, assemble::SymbolId arguments) {
    FrameRewriter({{arguments, 0}}).rewrite(items);
}

}  // namespace elfc::z80
