// Carries value ranges between functions: through parameters, results and scalar variables.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "ir/call_graph.h"
#include "ir/edit.h"
#include "optimize/value_ranges.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// Each round assumes only what the one before has proved.
class ProgramRangeSearch {
public:
    explicit ProgramRangeSearch(const Module& module) : module_(module) {
        for (Global* global : module.globals())
            forEachAddress(*global, [&](Value address) { hidden_.insert(address.symbol()); });
        for (const Function* function : module.functions())
            for (const Block* block : function->blocks())
                for (const Instruction* instruction : *block) noteUses(*instruction);
    }

    ProgramRanges run() {
        const CallGraph graph(module_);
        for (int round = 0; round < 2; ++round) {
            found_ = {};
            for (auto component = graph.bottomUp().rbegin(); component != graph.bottomUp().rend(); ++component) {
                for (const Function* function : *component) {
                    if (!graph[function].isRecursive) publishParameters(function);  // its callers have been seen
                    visit(*function);
                }
            }
            publish();
        }
        return std::move(proved_);
    }

private:
    void noteUses(const Instruction& instruction) {
        for (size_t i = 0; i < instruction.operands().size(); ++i) {
            Symbol* symbol = instruction.operand(i).symbol();
            if (symbol && (i > 0 || !isPlainUse(instruction))) hidden_.insert(symbol);
        }
    }

    static bool isPlainUse(const Instruction& instruction) {
        if (const Function* callee = instruction.callee())
            return !callee->keepsItsShape &&
                   std::ranges::equal(instruction.operands().subspan(1), callee->signature.parameters, {},
                                      &Value::width, &ValueType::width);
        if (instruction.op != Op::Load && instruction.op != Op::Store) return false;
        const Width width = instruction.op == Op::Load ? instruction.width() : instruction.operand(1).width();
        const Value address = instruction.operand(0);
        return !instruction.isVolatile && address.offset() == 0 && sizeOf(address.symbol()) == bytesOf(width);
    }

    bool isFollowed(const Symbol* symbol) const {
        return symbol && symbol->linkage == Linkage::Internal && !symbol->isPinned && !hidden_.contains(symbol);
    }

    void add(const Symbol* symbol, const Range& range) {
        Range& known = found_.values.try_emplace(symbol, range).first->second;
        known = known.join(range);
    }

    void visit(const Function& function) {
        const Dominators dominators(function);
        const ValueRanges ranges(function, dominators, proved_);
        for (const Block* block : function.blocks()) {
            for (const Instruction* instruction : *block) {
                if (instruction->operands().empty()) continue;
                const auto operand = [&](size_t i) {
                    return function.keepsItsShape ? Range::full(instruction->operand(i).width())
                                                  : ranges.ofOperand(instruction, i);
                };
                Symbol* target = instruction->operand(0).symbol();
                if (instruction->op == Op::Return) {
                    if (function.linkage != Linkage::Weak) add(&function, operand(0));
                } else if (instruction->op == Op::Store && isFollowed(target) && target->asGlobal()) {
                    add(target, operand(1));
                } else if (isFollowed(instruction->callee())) {
                    std::vector<Range>& parameters = found_.parameters[instruction->callee()];
                    parameters.resize(instruction->operands().size() - 1);
                    for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = parameters[i].join(operand(i + 1));
                }
            }
        }
    }

    void publishParameters(const Function* function) {
        const auto found = found_.parameters.find(function);
        if (found != found_.parameters.end() && std::ranges::none_of(found->second, &Range::isEmpty))
            proved_.parameters[function] = found->second;
    }

    void publish() {
        for (const Global* global : module_.globals()) {
            const auto found = found_.values.find(global);
            if (found == found_.values.end() || !global->pointers.empty()) continue;
            uint64_t initial = 0;
            for (size_t i = 0; i < global->bytes.size(); ++i) initial |= uint64_t{global->bytes[i]} << 8 * i;
            proved_.values[global] = found->second.join(Range::constant(found->second.width(), initial));
        }
        for (const Function* function : module_.functions()) {
            publishParameters(function);
            const auto found = found_.values.find(function);
            if (found != found_.values.end() && !found->second.isEmpty() && !function->keepsItsShape)
                proved_.values[function] = found->second;
        }
    }

    const Module& module_;
    std::unordered_set<const Symbol*> hidden_;  // used in a way that this search does not follow
    ProgramRanges found_;
    ProgramRanges proved_;
};

}  // namespace

ProgramRanges findProgramRanges(const Module& module) { return ProgramRangeSearch(module).run(); }

}  // namespace elfc::optimize
