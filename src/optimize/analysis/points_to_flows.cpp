// The edges of the points-to graph: what each symbol and instruction lets flow where.
#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "ir/analysis/indexing.h"
#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/analysis/converted_pointers.h"
#include "optimize/analysis/null_tests.h"
#include "optimize/analysis/points_to.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// The front end marks the pointers that it prints as numbers. It only reads the rest, or counts into them.
bool isPrintFunction(const Function& function) { return function.libraryName.ends_with("printf"); }

}  // namespace

void PointsTo::numberObjects(const Module& module) {
    symbols_.resize(2);
    const auto add = [&](Symbol* symbol) {
        objects_[symbol] = static_cast<int>(symbols_.size());
        symbols_.push_back(symbol);
    };
    for (const auto& symbol : module.symbols()) {
        const Global* global = symbol->asGlobal();
        if (global && !isFinal(*global))
            objects_[global] = outside;
        else if (global && code_ == Code::Rewritten && global->isLiteral && global->isConstant &&
                 global->pointers.empty() && !global->isExposed && !global->isPinned)
            objects_[global] = literals;
        else
            add(symbol.get());
        if (const Function* function = symbol->asFunction())
            for (const auto& local : function->locals) add(local.get());
    }
    addNodes(symbols_.size());
    ways_.resize(symbols_.size());
    memories_.resize(symbols_.size());
    for (int object = 0; object < static_cast<int>(symbols_.size()); ++object) {
        parts_.push_back({object, 0, symbols_[object] ? sizeOf(symbols_[object]) : 0});
        everything_.insert(object);
        nodes_[addressOf(object)].targets.insert(object);
    }
}

int PointsTo::nodeOf(Value value) const {
    if (const Instruction* source = value.instruction())
        return functions_.at(source->block()->function()).firstInstruction + source->id();
    if (!value.isAddress()) return value.isConstant() && value.bits() != 0 ? numberNode_ : none;
    // The library's own fixed addresses are memory of the system.
    if (value.symbol()->name == originName && !isInLibrary_) return fixedNode_;
    return addressOf(objectOf(value.symbol()));
}

int PointsTo::operandNode(Value value) const { return nodeOf(value) == none ? numberNode_ : nodeOf(value); }

int PointsTo::pointerNode(Value address) {
    const int node = address.instruction() || address.isAddress() ? nodeOf(address) : addressOf(outside);
    pointerAt(node).isComputed = address.instruction();
    return node;
}

void PointsTo::flowValue(Value value, int to) {
    const int from = nodeOf(value);
    const bool isFixedPlace = value.isAddress() && from != fixedNode_;
    if (!isFixedPlace && !value.isConstant(0)) return flow(from, to);
    constantFlows_.push_back({value, to});
    if (isFixedPlace) pass(from, to);
}

void PointsTo::addSymbol(Symbol& symbol, const CallGraph& graph) {
    const int object = objectOf(&symbol);
    const Function* function = symbol.asFunction();
    isInLibrary_ = !symbol.libraryName.empty();
    forEachAddress(symbol, [&](Value address) { makesFixedAddresses_ |= nodeOf(address) == fixedNode_; });
    const bool isOpen = !function ? !(symbol.linkage == Linkage::Imported && symbol.name.starts_with("__"))
                                  : function->hasBody() && graph[function].isOpenToForeignCode;
    if (isOpen && !isPrivate(symbol)) {
        flow(addressOf(object), handedOutNode_);
        flow(addressOf(outside), escapedNode_);
        if (!function) mentioned_.insert(object);
    }
    if (const Global* global = symbol.asGlobal()) {
        for (const Global::Pointer& pointer : global->pointers) mentioned_.insert(objectOf(pointer.target.symbol()));
        // Other objects' cells get their initial values as they are made.
        if (!symbols_[object]) addInitialValue(*global, {{object, 0, global->size}, none, cellOf(object).written});
    }
    if (!function || !function->hasBody()) return;
    for (const Block* block : function->blocks())
        for (Instruction* instruction : *block) addInstruction(*instruction, functions_.at(function));
    if (holdsAssembly(*function)) {
        const FunctionNodes& nodes = functions_.at(function);
        openUp(*function);
        for (int i = 0; i < std::ssize(function->signature.parameters); ++i)
            flow(nodes.firstParameter + i, handedOutNode_);
        for (const auto& local : function->locals) flow(addressOf(objectOf(local.get())), handedOutNode_);
        flow(escapedNode_, nodes.result);
    }
}

void PointsTo::addInstruction(Instruction& instruction, const FunctionNodes& own) {
    const int node = own.firstInstruction + instruction.id();
    const std::span<const Value> operands = instruction.operands();
    for (const Value operand : operands.subspan(instruction.callee() ? 1 : addressCount(instruction.op)))
        if (operand.isAddress()) mentioned_.insert(objectOf(operand.symbol()));
    if (isAccess(instruction.op)) return addAccess(instruction, node);
    switch (instruction.op) {
    case Op::Parameter: return flow(own.firstParameter + instruction.index, node);
    case Op::VariadicArea: return addVariadicArea(instruction, own);
    case Op::Call:
        for (size_t i = 0; i < instruction.signature->parameters.size(); ++i)
            if (instruction.signature->parameters[i].aggregateSize)
                portOf(pointerNode(operands[i + 1]), {}, &Port::loaded);  // for connectCall, which may come too late
        if (instruction.callee()) return connectCall(instruction, objectOf(instruction.callee()));
        return pointerAt(pointerNode(operands[0])).calls.push_back(&instruction);
    case Op::Assembly:
        for (Value operand : operands) flow(nodeOf(operand), handedOutNode_);
        return flow(addressOf(outside), escapedNode_);
    case Op::Return:
        for (Value operand : operands) flowValue(operand, own.result);
        return;
    case Op::Phi:
        for (Value operand : operands) flowValue(operand, node);
        return;
    case Op::StackPointer: return flow(addressOf(outside), node);
    case Op::Compare:
    case Op::FCompare: return flow(numberNode_, node);
    case Op::Add:
    case Op::Sub: return addSum(instruction, node);
    default:
        if (!instruction.isTerminator()) addArithmetic(instruction, node);
    }
}

// The last named parameter lies in the block of variable arguments. In source code it stays out, unless its address is
// needed for more than `va_start`: otherwise a format would be exposed whenever an argument is read as a number.
void PointsTo::addVariadicArea(const Instruction& area, const FunctionNodes& own) {
    const Function& function = *area.block()->function();
    flow(addressOf(objectOf(&function)), own.firstInstruction + area.id());
    if (code_ != Code::Source || function.signature.parameters.empty()) return;
    const int last = own.firstParameter + static_cast<int>(function.signature.parameters.size()) - 1;
    for (Instruction* user : area.users()) {
        if (user->op == Op::Load && !user->isNumber)
            flow(last, own.firstInstruction + user->id());
        else if (!withConstant(Op::Add, user))
            flow(last, cellOf(objectOf(&function)).written);
    }
}

std::optional<Part> PointsTo::partAt(Value address, int size) const {
    const int object = address.isAddress() ? objectOf(address.symbol()) : outside;
    const auto offset = static_cast<int>(address.bits());
    return size && parts_[object].size() > 0 ? std::optional(Part{object, offset, offset + size}) : std::nullopt;
}

bool PointsTo::addStructCopy(const Instruction& copy) {
    const int size = bytesTouchedBy(copy);
    if (copy.op != Op::Copy || copy.isNumber || copy.isVolatile || size == 0) return false;
    const auto index = static_cast<int>(copies_.size());
    copies_.push_back({size, addNodes(1), addNodes(1)});
    for (const bool isSource : {false, true}) {
        const Value address = copy.operand(isSource ? 1 : 0);
        if (const std::optional<Part> part = partAt(address, size))
            connectCopy(copies_[index], isSource, *part);
        else
            pointerAt(pointerNode(address)).copies.push_back({index, isSource});
    }
    return true;
}

// The node for what an access reads or writes at one of its addresses.
int PointsTo::contentsAt(const Instruction& access, size_t address, int Port::*direction) {
    const Value pointer = access.operand(address);
    const int size = bytesTouchedBy(access);
    if (std::optional<Part> part = partAt(pointer, size)) {
        part->member = access.member;
        const Cell cell = cellOf(*part);
        return direction == &Port::loaded ? cell.readable : cell.written;
    }
    const bool needsSize = code_ == Code::Source && !access.member.tag;
    return portOf(pointerNode(pointer), {access.member, needsSize ? size : 0}, direction);
}

void PointsTo::addAccess(const Instruction& access, int node) {
    if (addStructCopy(access)) return;
    if (access.isNeverNumber) nodes_[node].rule = Rule::Never;
    const bool isNumber = access.isNumber || access.width() == Width::Byte;
    const bool isSource = code_ == Code::Source;
    int value = none;
    if (readsMemory(access.op)) {
        value = contentsAt(access, access.op == Op::Copy ? 1 : 0, &Port::loaded);
        if (isSource && isNumber) flow(value, exposedNode_);
        // The formatter reads the strings that it prints as words too, which exposes nothing.
        if (!isSource && access.isNumber && access.width() != Width::Word) {
            setStep(node, {Step::Kind::AsNumber});
            flow(std::exchange(value, node), node);
        }
    } else {
        value = nodeOf(access.operand(1));
        // Without a prototype, a pointer may arrive in an integer parameter.
        if (isSource && isNumber && definedBy(Op::Parameter, access.operand(1))) flow(value, exposedNode_);
        if (access.isVolatile) flow(value, escapedNode_);  // hardware may follow the address
    }
    const int result = access.op == Op::Load ? node : contentsAt(access, 0, &Port::stored);
    if (access.isVolatile && writesMemory(access.op)) pointerAt(pointerNode(access.operand(0))).isVolatile = true;
    if (isNumber) flow(numberNode_, result);
    if (isNumber && isSource && access.op != Op::Copy) return;
    access.op == Op::Store ? flowValue(access.operand(1), result) : flow(value, result);
}

void PointsTo::combine(Rule rule, int left, int right, int node) {
    nodes_[node].rule = rule;
    nodes_[node].left = left;
    nodes_[node].right = right;
    flow(left, node);
    flow(right, node);
}

void PointsTo::addSum(Instruction& sum, int node) {
    const Value left = sum.operand(0);
    const Value right = sum.operand(1);
    if (code_ == Code::Source && isStructMark(sum)) return flow(nodeOf(left), node);
    sums_.push_back(node);
    if (code_ == Code::Source && sum.isNumber) return flow(numberNode_, node);
    if (code_ == Code::Source) {
        if (isMemberMark(sum) && memberAddressOf(sum))
            setStep(node, {Step::Kind::Enter, sum.member, sum.isInArray});
        else if (!isOnlyInMemberAddresses(sum))
            setStep(node, {Step::Kind::Move, sum.member});
        return flow(nodeOf(sum.op == Op::Add && right.isAddress() ? right : left), node);
    }
    if (Symbol* symbol = indexedSymbol(&sum); symbol && symbol->name != originName)
        return flow(addressOf(objectOf(symbol)), node);
    const bool isLeftPlain = isPlainNumber(left);
    const bool isRightPlain = isPlainNumber(right);
    if (isLeftPlain && isRightPlain) return addArithmetic(sum, node);
    if (isRightPlain) return flow(nodeOf(left), node);
    if (isLeftPlain && sum.op == Op::Add) return flow(nodeOf(right), node);
    combine(sum.op == Op::Add ? Rule::Sum : Rule::Difference, operandNode(left), operandNode(right), node);
}

void PointsTo::addArithmetic(const Instruction& instruction, int node) {
    const Value first = instruction.operand(0);
    const Value last = instruction.operands().back();
    if (instruction.op == Op::Mul && last.isConstant() && last.signedBits() < 0)
        combine(Rule::Difference, numberNode_, operandNode(first), node);
    else
        for (Value operand : instruction.operands().first(isShift(instruction.op) ? 1 : instruction.operands().size()))
            flow(nodeOf(operand), node);
    flow(numberNode_, node);
    // IR of version 1 does not say which loads are of numbers, so there only the arithmetic shows it.
    if (code_ == Code::Source && (!isInLibrary_ || (isConversionMark(instruction) && instruction.op == Op::Or)))
        flow(nodeOf(first), exposedNode_);
}

void PointsTo::addMadePointers(const Module& module) {
    std::optional<ConvertedPointers> converted;
    for (const Function* function : module.functions()) {
        for (Instruction* mark : instructionsOf(*function, Op::Xor)) {
            if (!isConversionMark(*mark) || !function->libraryName.empty()) continue;
            if (!converted) converted.emplace(module);
            const bool isFixed = !converted->hold(mark->operand(0));
            flow(isFixed ? fixedNode_ : addressOf(outside), nodeOf(mark));
            makesFixedAddresses_ |= isFixed;
        }
    }
}

// A pointer that can hold no object's address means a fixed one, such as 0. But a null that the program tests for is
// just an option that it does not use.
void PointsTo::addStrayPointers(const Module& module) {
    std::vector<Value> empty;
    for (const Function* function : module.functions())
        for (const Instruction* access :
             function->libraryName.empty() ? accessesOf(*function) : std::vector<Instruction*>())
            for (const Value address : access->addresses())
                if (address.instruction() && nodes_[nodeOf(address)].targets.empty()) empty.push_back(address);
    if (empty.empty()) return;

    const std::set<Identity> tested = testedForNull(module);
    for (const Value address : empty) {
        Pointer& pointer = pointerAt(nodeOf(address));
        const Value base = baseOf(address);
        const bool isUnused = base.instruction() && !nodes_[nodeOf(base)].kinds && tested.contains(identityOf(base));
        if (isUnused || std::exchange(pointer.isStray, true)) continue;
        for (const Port& port : pointer.ports) flow(port.stored, handedOutNode_);
        for (const CopyEnd end : pointer.copies)
            if (!end.isSource) flow(copies_[end.copy].all, handedOutNode_);
    }
    for (const Value address : empty) {
        const Pointer& pointer = pointerAt(nodeOf(address));
        for (const Port& port : pointer.ports) flow(numberNode_, port.loaded);
        for (const CopyEnd end : pointer.copies)
            for (const int read : {copies_[end.copy].all, copies_[end.copy].mixed})
                if (end.isSource) flow(numberNode_, read);
    }
}

void PointsTo::connectCall(const Instruction& call, int object) {
    const Function* callee = symbols_[object] ? symbols_[object]->asFunction() : nullptr;
    const Function& caller = *call.block()->function();
    const int result = functions_.at(&caller).firstInstruction + call.id();
    const std::span<const Value> arguments = call.operands().subspan(1);
    isInLibrary_ = !caller.libraryName.empty();
    if (callee && callee->hasBody()) {
        const FunctionNodes& nodes = functions_.at(callee);
        const size_t named = callee->signature.parameters.size();
        for (size_t i = 0; i < std::min(arguments.size(), named); ++i)
            flowValue(arguments[i], nodes.firstParameter + static_cast<int>(i));
        flow(nodes.result, result);
        // The function itself stands for its block of variable arguments, in which structs lie by value.
        const bool hasBlock = callee->signature.isVariadic() && !(code_ == Code::Source && isPrintFunction(*callee));
        for (size_t i = std::max<size_t>(named, 1) - 1; hasBlock && i < arguments.size(); ++i) {
            const bool isStruct = call.signature->parameters[i].aggregateSize;
            if (code_ == Code::Source && i < named && !isStruct) continue;  // see addVariadicArea
            flow(isStruct ? portOf(pointerNode(arguments[i]), {}, &Port::loaded) : nodeOf(arguments[i]),
                 cellOf(object).written);
        }
        if (isFinal(*callee)) return;
    }
    const bool isRuntime = callee && isRuntimeRoutine(*callee);
    // A pointer that may be a number is seldom the address of a routine in ROM, which would not keep its arguments.
    const int receiver = isRuntime || !call.callee() ? escapedNode_ : handedOutNode_;
    callsForeignCode_ |= receiver == handedOutNode_;
    if (!isRuntime) flow(addressOf(outside), escapedNode_);
    if (!callee) flow(addressOf(parts_[object].object), escapedNode_);  // machine code in an array
    for (Value argument : arguments)
        if (!isRuntime || argument.width() == Width::Word) flow(nodeOf(argument), receiver);
    flow(numberNode_, result);
    if (!isRuntime || call.width() == Width::Word) {
        flow(escapedNode_, result);
        flow(addressOf(outside), result);
    }
}

void PointsTo::connectCall(const Instruction& call, const std::vector<int>& objects) {
    const auto count = static_cast<int>(call.operands().size()) - 1;
    const auto [entry, isNew] = hubs_.try_emplace({objects, count});
    if (isNew) entry->second = makeHub(objects, count);
    const CallHub& hub = entry->second;
    const Function& caller = *call.block()->function();
    isInLibrary_ = !caller.libraryName.empty();
    for (int i = 0; i < count; ++i) flowValue(call.operand(i + 1), hub.firstArgument + i);
    flow(hub.result, functions_.at(&caller).firstInstruction + call.id());
    for (const int object : hub.others) connectCall(call, object);
}

PointsTo::CallHub PointsTo::makeHub(const std::vector<int>& objects, int argumentCount) {
    CallHub hub{addNodes(1), addNodes(argumentCount), {}};
    for (const int object : objects) {
        const Function* callee = symbols_[object] ? symbols_[object]->asFunction() : nullptr;
        if (!callee || !callee->hasBody() || !isFinal(*callee) || callee->signature.isVariadic()) {
            hub.others.push_back(object);
            continue;
        }
        const FunctionNodes& nodes = functions_.at(callee);
        for (int i = 0; i < argumentCount && i < std::ssize(callee->signature.parameters); ++i)
            flow(hub.firstArgument + i, nodes.firstParameter + i);
        flow(nodes.result, hub.result);
    }
    return hub;
}

// Foreign code exchanges values with the function, as its caller or as assembly inside it.
void PointsTo::openUp(const Function& function) {
    const FunctionNodes& nodes = functions_.at(&function);
    for (int i = 0; i < std::ssize(function.signature.parameters); ++i)
        for (const int source : {escapedNode_, addressOf(outside), numberNode_}) flow(source, nodes.firstParameter + i);
    flow(nodes.result, escapedNode_);
}

}  // namespace elfc::optimize
