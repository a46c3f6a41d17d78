// A function's parameters, blocks, jumps and end.
#include <algorithm>
#include <memory>
#include <utility>

#include "parse/emit/emitter.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr uint64_t longestListedRange = 32;  // a longer case range is tested by a comparison

// ElfC puts a word of padding before a first variable that is, or points to, a struct. Its 32-bit types are structs.
bool isBasedOnRecord(const Type* type) {
    while (type->target) type = type->target;
    return type->isRecord() || type->hasHalves();
}

}  // namespace

Emitter::Emitter(Entity& entity, ir::Function& function, Symbols& symbols, Diagnostics& diagnostics)
    : entity_(entity), function_(function), symbols_(symbols), diagnostics_(diagnostics) {
    locate(entity.location);
    begin(newBlock());
}

void Emitter::locate(Location where) {
    if (where.file == location_.file && where.offset == location_.offset) return;
    location_ = where;
    position_ = symbols_.position(where, entity_.name->text);
}

ir::Builder Emitter::builder() {
    if (!current_) begin(newBlock());
    flushAssembly();
    symbols_.countInstruction(location_);
    ir::Builder made(current_);
    made.position = position_;
    return made;
}

ir::Instruction* Emitter::add(ir::Op op, ir::Width width, std::vector<ir::Value> operands,
                              std::vector<ir::Block*> blocks) {
    ir::Instruction* made = builder().add(op, width, std::move(operands), std::move(blocks));
    if (made->isTerminator()) current_ = nullptr;
    return made;
}

void Emitter::receiveParameters(std::span<Entity* const> parameters, const std::vector<const Type*>& passed) {
    function_.signature = signatureOf(entity_.type, passed);
    std::vector<ir::Value> arguments;
    for (const ir::ValueType& type : function_.signature.parameters) {
        ir::Instruction* parameter = add(ir::Op::Parameter, type.width);
        parameter->index = static_cast<int>(arguments.size());
        arguments.emplace_back(parameter);
    }
    const size_t hiddenCount = arguments.size() - parameters.size();
    if (hiddenCount != 0) resultAddress_ = arguments[0];
    if (entity_.type->isVariadic && !parameters.empty()) parameters.back()->isInVariadicArea = true;

    for (size_t i = 0; i < parameters.size(); ++i) {
        Entity& parameter = *parameters[i];
        if (parameter.isInVariadicArea) continue;
        parameters_.push_back(&parameter);
        parameter.symbol =
            function_.addLocal(parameter.name ? parameter.name->text : "unnamed", parameter.type->size());
        parameter.symbol->position = position_;
        store({ir::Value::address(parameter.symbol), parameter.type, {}, {}},
              resize(arguments[hiddenCount + i], parameter.type->width()));
    }
}

void Emitter::addVariable(Entity& variable) {
    locate(variable.location);
    variable.symbol = function_.addLocal(variable.name->text, variable.type->size());
    variable.symbol->recordTag = recordTagOf(variable.type);
    variable.symbol->position = position_;
    variables_.push_back(&variable);
}

ir::Local* Emitter::addTemporary(int size) { return function_.addLocal("temporary", size); }

void Emitter::begin(ir::Block* block) {
    jump(block);
    order_.push_back(block);
    current_ = block;
}

void Emitter::jump(ir::Block* target) {
    if (current_) add(ir::Op::Jump, ir::Width::None, {}, {target});
}

ir::Block* Emitter::suspend() {
    builder();
    return std::exchange(current_, nullptr);
}

void Emitter::dispatch(ir::Block* from, ir::Value value, std::span<const SwitchCase> cases, ir::Block* otherwise) {
    const auto constant = [&](uint64_t bits) { return ir::Value::constant(value.width(), bits); };
    std::vector<ir::Value> operands = {value};
    std::vector<ir::Block*> targets = {otherwise};
    std::vector<SwitchCase> ranges;
    for (const SwitchCase& entry : cases) {
        const uint64_t span = constant(entry.high - entry.low).bits();
        if (span >= longestListedRange) ranges.push_back(entry);
        for (uint64_t i = 0; i <= span && span < longestListedRange; ++i) {
            operands.push_back(constant(entry.low + i));
            targets.push_back(entry.block);
        }
    }
    resume(from);
    for (const SwitchCase& range : ranges) {
        const ir::Value distance = compute(ir::Op::Sub, value, constant(range.low));
        ir::Instruction* isInside = builder().compare(ir::Condition::ULe, distance, constant(range.high - range.low));
        ir::Block* next = newBlock();
        add(ir::Op::Branch, ir::Width::None, {isInside}, {range.block, next});
        begin(next);
    }
    if (targets.size() == 1) return jump(otherwise);
    add(ir::Op::Switch, ir::Width::None, std::move(operands), std::move(targets));
}

void Emitter::leave(Expr* result) {
    const Type* type = entity_.type->target;
    const Location where = location_;
    std::vector<ir::Value> operands;
    if (type->isScalar()) operands.push_back(result ? value(result) : ir::Value::undefined(type->width()));
    if (type->isRecord() && result) copy(resultAddress_, value(result), type->size(), false);
    locate(where);
    if (outermostCritical) leaveCritical(outermostCritical);
    add(ir::Op::Return, ir::Width::None, std::move(operands));
}

// Registers carry over from one statement to the next, so adjacent ones are one instruction.
void Emitter::assembly(const std::string& text) {
    if (lastAssembly_) {
        assemblyText_ += '\n';
    } else {
        lastAssembly_ = add(ir::Op::Assembly, ir::Width::None);
    }
    assemblyText_ += text;
    hasAssembly_ = function_.isLeftAsWritten = true;
}

void Emitter::flushAssembly() {
    if (!lastAssembly_) return;
    std::exchange(lastAssembly_, nullptr)->text = std::make_shared<const std::string>(std::exchange(assemblyText_, {}));
}

void Emitter::markReachable(ir::Block* from, std::vector<bool>& isReached) const {
    std::vector<ir::Block*> toVisit = {from};
    while (!toVisit.empty()) {
        const ir::Block* block = toVisit.back();
        toVisit.pop_back();
        if (isReached[block->id()]) continue;
        isReached[block->id()] = true;
        toVisit.insert(toVisit.end(), block->successors().begin(), block->successors().end());
    }
}

void Emitter::keepOnly(const std::vector<bool>& isKept) {
    std::erase_if(order_, [&](const ir::Block* block) { return !isKept[block->id()]; });
    function_.keepBlocks(order_);
    for (ir::Block* block : order_) {
        if (!block->terminator()) ir::Builder(block).add(ir::Op::Unreachable, ir::Width::None);
        if (block->predecessors().empty() && block->first()->op == ir::Op::Phi) block->first()->erase();
    }
    function_.compact();
}

void Emitter::assignFrameOffsets() {
    int offset = 0;
    for (const Entity* parameter : parameters_) {
        parameter->symbol->asLocal()->frameOffset = offset;
        offset += roundedUp(parameter->type->size(), 2);
    }
    offset = !variables_.empty() && isBasedOnRecord(variables_[0]->type) ? -2 : 0;
    for (const Entity* variable : variables_) {
        offset -= roundedUp(variable->type->size(), 2);
        variable->symbol->asLocal()->frameOffset = offset;
    }
}

void Emitter::finish(Location end, bool warnsOfMissingResult) {
    locate(end);
    const Type* result = entity_.type->target;
    const bool isMain = entity_.isMain();
    const ir::Block* last = current_;
    if (last && isMain && result->isInteger()) {
        add(ir::Op::Return, ir::Width::None, {ir::Value::constant(result->width(), 0)});
    } else if (last) {
        leave(nullptr);
    }

    std::vector<bool> isReached(function_.blockIdLimit());
    markReachable(function_.entry(), isReached);
    if (hasAssembly_) {
        assignFrameOffsets();
        // Assembly text may jump to a label in text that C never reaches, or keep a table there.
        for (ir::Block* block : order_) {
            for (const ir::Instruction* instruction : *block) {
                if (instruction->op == ir::Op::Assembly) markReachable(block, isReached);
            }
        }
    } else {
        // After `setjmp`, control can come back to a read that precedes every write.
        if (!function_.isLeftAsWritten) warnOfUnsetReads(function_, unset_, diagnostics_);
        if (last && isReached[last->id()] && !result->isVoid() && !isMain && warnsOfMissingResult) {
            diagnostics_.warning(Warning::ReturnType, end,
                                 quoted(entity_.name) + " can reach its end without returning a value");
        }
    }
    keepOnly(isReached);

    const auto returns = [](const ir::Block* block) { return block->terminator()->op == ir::Op::Return; };
    if (!hasAssembly_ && std::none_of(order_.begin(), order_.end(), returns)) entity_.isSeenNotToReturn = true;
}

}  // namespace elfc::parse
