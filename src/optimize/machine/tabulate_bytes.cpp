// Replaces busy arithmetic on one small number, such as scaling a colour or finding a row of the screen, by a table.
#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/fold.h"
#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int mostBytesOfTables = 1100;  // in a program
constexpr size_t mostOperations = 24;
constexpr int leastSpeedUp = 2;
constexpr double leastGain = 4;  // in bytes; less is not worth working out the table

// A value that follows from one other, which lies from 0 to 255.
struct Formula {
    Instruction* input = nullptr;
    std::vector<Instruction*> operations;  // each after its operands; the last gives the value
};

struct LookUp {
    Formula formula;
    uint64_t first = 0;  // of the input
    uint64_t base = 0;   // which is added to each result
    std::vector<uint64_t> results;
    Width width = Width::None;
    double gain = 0;  // for each byte of the table

    int bytes() const { return static_cast<int>(results.size()) * bytesOf(width); }
};

bool isCostly(const Instruction& operation) { return operation.op == Op::Mul || isDivision(operation.op); }

bool hasCostlyOperation(const Function& function) {
    for (const Block* block : function.blocks())
        for (const Instruction* at : *block)
            if (isCostly(*at)) return true;
    return false;
}

class TableFinder {
public:
    TableFinder(const Function& function, const Context& context)
        : context_(context), flow_(function), ranges_(function, flow_.dominators, context.ranges) {}

    std::vector<LookUp> run() {
        std::vector<LookUp> found;
        for (const Block* block : flow_.dominators.reversePostorder()) {
            const ExchangeRate rate = flow_.rate(context_, block);
            formulas_.clear();
            for (Instruction* at : *block) {
                if (!extendFormula(at)) continue;
                if (std::optional<LookUp> lookUp = lookUpFor(formulas_.at(at), rate))
                    found.push_back(std::move(*lookUp));
            }
        }
        return found;
    }

private:
    bool extendFormula(Instruction* operation) {
        if (!isPure(operation->op)) return false;
        Formula formula;
        for (const Value operand : operation->operands()) {
            if (operand.isConstant()) continue;
            const auto known = formulas_.find(operand.instruction());
            const Formula part = known != formulas_.end() ? known->second : Formula{operand.instruction(), {}};
            if (!part.input || (formula.input && formula.input != part.input)) return false;
            formula.input = part.input;
            for (Instruction* earlier : part.operations)
                if (std::ranges::count(formula.operations, earlier) == 0) formula.operations.push_back(earlier);
        }
        if (!formula.input || formula.operations.size() >= mostOperations) return false;
        const Range range = ranges_.at(formula.input, operation->block());
        if (range.isEmpty() || !range.fitsUnsigned(Width::Byte)) return false;
        formula.operations.push_back(operation);
        formulas_[operation] = std::move(formula);
        return true;
    }

    // Of the operations that nothing else needs.
    Cost savingOf(const Formula& formula) const {
        std::unordered_set<const Instruction*> dropped;
        Cost saving;
        for (auto operation = formula.operations.rbegin(); operation != formula.operations.rend(); ++operation) {
            const auto isDropped = [&](const Instruction* user) { return dropped.contains(user); };
            if (!dropped.empty() && !std::ranges::all_of((*operation)->users(), isDropped)) continue;
            dropped.insert(*operation);
            if ((*operation)->op != Op::ZExt) saving = saving + costOf(context_.costs, **operation);
        }
        return saving;
    }

    static std::optional<uint64_t> evaluate(const Formula& formula, uint64_t input) {
        std::unordered_map<const Instruction*, Value> values{
            {formula.input, Value::constant(formula.input->width(), input)}};
        for (const Instruction* operation : formula.operations) {
            std::vector<Value> operands(operation->operands().begin(), operation->operands().end());
            for (Value& operand : operands)
                if (operand.instruction()) operand = values.at(operand.instruction());
            const std::optional<Value> result = fold(operation->op, operation->width(), operands, operation->condition);
            if (!result || !result->isConstant()) return std::nullopt;
            values[operation] = *result;
        }
        return values.at(formula.operations.back()).bits();
    }

    Cost costOfLookUp(Width width) const {
        const Costs& costs = context_.costs;
        return costs.add.word + costs.memory[width] + (width == Width::Byte ? Cost() : costs.shiftLeft.word);
    }

    std::optional<LookUp> lookUpFor(const Formula& formula, const ExchangeRate& rate) const {
        const Cost saving = savingOf(formula);
        if (saving.cycles < leastSpeedUp * costOfLookUp(Width::Byte).cycles ||
            rate.fullPrice({saving.cycles, 0}) < leastGain ||
            std::ranges::none_of(formula.operations, [](const Instruction* at) { return isCostly(*at); }))
            return std::nullopt;
        const Range range = ranges_.at(formula.input, formula.operations.back()->block());
        LookUp lookUp{formula, range.min(), 0, {}};
        for (uint64_t input = range.min(); input <= range.max(); ++input) {
            const std::optional<uint64_t> result = evaluate(formula, input);
            if (!result) return std::nullopt;
            lookUp.results.push_back(*result);
        }
        if (std::ranges::max(lookUp.results) > maskOf(Width::Word)) lookUp.base = std::ranges::min(lookUp.results);
        for (uint64_t& result : lookUp.results) result -= lookUp.base;
        if (std::ranges::max(lookUp.results) > maskOf(Width::Word)) return std::nullopt;
        lookUp.width = std::ranges::max(lookUp.results) <= maskOf(Width::Byte) ? Width::Byte : Width::Word;
        const Cost cost = costOfLookUp(lookUp.width) + (lookUp.base ? context_.costs.add.longWord : Cost());
        if (saving.cycles < leastSpeedUp * cost.cycles) return std::nullopt;
        lookUp.gain = (rate.fullPrice(saving) - rate.fullPrice(cost)) / lookUp.bytes();
        return lookUp;
    }

    const Context& context_;
    const FlowAnalyses flow_;
    const ValueRanges ranges_;
    std::unordered_map<const Instruction*, Formula> formulas_;  // in the block at hand
};

Global* makeTable(Module& module, const LookUp& lookUp) {
    Global* table = module.addGlobal("table", Linkage::Internal);
    table->isConstant = table->isLiteral = true;
    table->size = lookUp.bytes();
    for (const uint64_t result : lookUp.results)
        for (int i = 0; i < bytesOf(lookUp.width); ++i) table->bytes.push_back(static_cast<uint8_t>(result >> 8 * i));
    return table;
}

void useTable(const LookUp& lookUp, Global* table) {
    Instruction* last = lookUp.formula.operations.back();
    Rewriter build(last);
    const Value index = build.resize(build.resize(lookUp.formula.input, Width::Byte), Width::Word);
    const Value start = Value::address(table, -static_cast<int64_t>(lookUp.first) * bytesOf(lookUp.width));
    Instruction* load = Builder(last).load(
        lookUp.width, build.binary(Op::Add, build.binary(Op::Mul, index, bytesOf(lookUp.width)), start));
    load->isNumber = true;
    last->replaceUsesWith(build.binary(Op::Add, build.resize(load, last->width()), lookUp.base));
}

}  // namespace

bool tabulateBytes(Module& module, const Context& context) {
    std::vector<LookUp> lookUps;
    for (const Function* function : module.functions())
        if (!function->isLeftAsWritten && hasCostlyOperation(*function))
            std::ranges::move(TableFinder(*function, context).run(), std::back_inserter(lookUps));
    std::map<std::vector<uint64_t>, double> gains;  // equal tables are one
    for (const LookUp& lookUp : lookUps) gains[lookUp.results] += lookUp.gain;
    for (LookUp& lookUp : lookUps) lookUp.gain = gains[lookUp.results];
    std::erase_if(lookUps, [](const LookUp& lookUp) { return lookUp.gain <= 1; });
    std::ranges::stable_sort(lookUps, std::greater(), &LookUp::gain);
    std::map<std::vector<uint64_t>, Global*> tables;
    std::unordered_set<const Instruction*> taken;
    std::unordered_set<const Function*> touched;
    int bytesLeft = mostBytesOfTables;
    for (const LookUp& lookUp : lookUps) {
        const auto isTaken = [&](const Instruction* at) { return isCostly(*at) && taken.contains(at); };
        if (std::ranges::any_of(lookUp.formula.operations, isTaken)) continue;
        Global*& table = tables[lookUp.results];
        if (!table && lookUp.bytes() > bytesLeft) continue;
        if (!table) bytesLeft -= (table = makeTable(module, lookUp))->size;
        taken.insert(lookUp.formula.operations.begin(), lookUp.formula.operations.end());
        touched.insert(lookUp.formula.input->block()->function());
        useTable(lookUp, table);
    }
    for (Function* function : module.functions())
        if (touched.contains(function)) context.tidy(*function);
    return !touched.empty();
}

}  // namespace elfc::optimize
