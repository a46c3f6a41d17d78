// Selection of calls, and of a function's own entry and exit.
//
// A call lists each byte of its arguments beside the place where the callee wants it, and leaves the copying to the
// emitter. All returns jump to one exit.
#include <algorithm>
#include <stdexcept>
#include <utility>

#include "codegen/abi/recursion.h"
#include "codegen/select/prices.h"
#include "codegen/select/selector.h"
#include "ir/edit.h"
#include "ir/stacks.h"
#include "support/debug_info.h"

namespace elfc::codegen {

namespace {

void appendBytes(Bytes& list, const Bytes& more) { list.insert(list.end(), more.begin(), more.end()); }

// Only the locals that the debugger asks about are exported.
void exportPlace(const ir::Local& local, const char* suffix, object::Value place, const ProgramContext& program) {
    if (local.linkage != ir::Linkage::Exported) return;
    const SymbolId symbol = program.storage.symbolNamed(local.name + suffix);
    program.list.equates.push_back({symbol, place});
    program.list.exportSymbol(symbol);
}

// A fixed convention has places even for the bytes that the callee cuts off.
void dropUnreadBytes(std::vector<Bytes>& arguments, const ir::Function& callee) {
    if (callee.linkage == ir::Linkage::Weak) return;
    for (const ir::Instruction* parameter : ir::parametersOf(callee)) {
        if (!parameter || parameter->index >= std::ssize(arguments) || parameter->users().size() != 1) continue;
        const ir::Instruction& user = *parameter->users()[0];
        Bytes& argument = arguments[parameter->index];
        if (user.op != ir::Op::Trunc) continue;
        for (size_t k = ir::bytesOf(user.width()); k < argument.size(); ++k) argument[k] = {};
    }
}

}  // namespace

void Selector::selectEntry() {
    setPosition(source_.position);
    const Convention& convention = program_.conventions.of(source_);
    Op& entry = add(OpKind::Enter);
    entry.count = static_cast<int>(node_.callSites.size());
    if (program_.hasFixedConvention(source_)) {
        entry.site = &function_.sites.emplace_back();
        entry.site->convention = &convention;
        for (const Bytes& places : convention.parameters) appendBytes(entry.site->resultPlaces, places);
    }
    std::vector<Bytes> parameters;
    for (const ir::ValueType& type : source_.signature.parameters) {
        parameters.push_back(function_.newValue(ir::bytesOf(type.width)));
        appendBytes(entry.results, parameters.back());
    }
    for (const ir::Instruction* parameter : ir::parametersOf(source_))
        if (parameter) values_[parameter->id()] = parameters[parameter->index];

    if (source_.name == "__start" && !program_.storage.pageInitialisation().results.empty())
        function_.blocks[current_].ops.push_back(program_.storage.pageInitialisation());
    if (!program_.keepsLocalsOnStack(source_)) {
        for (const auto& local : source_.locals)
            if (!traits_.hasStackFrames)
                exportPlace(*local, "", program_.storage.place(local.get()).address(), program_);
        return;
    }
    for (const auto& local : source_.locals) {
        exportPlace(*local, DebugInfo::kFrameSuffix, stackFrameSize_, program_);
        stackOffsets_[local.get()] = stackFrameSize_;
        stackFrameSize_ += local->size;
    }
    const bool mayWait = node_.isRecursive && !traits_.hasStackFrames &&
                         (stackFrameSize_ == 0 || program_.options.goal != Goal::QuickBuild);  // for the debugger
    if (mayWait)
        openingBlock_ = findOpeningBlock(source_, program_.calls, program_.weights);
    else if (stackFrameSize_ > 0)
        openingBlock_ = source_.entry();
}

void Selector::openFrame() {
    if (node_.isRecursive && checksStack_) checkStack();
    if (stackFrameSize_ > 0) add(OpKind::AdjustStack).count = -stackFrameSize_;
}

bool Selector::isInLateFrame(const ir::Block* block) const {
    return stackFrameSize_ > 0 && openingBlock_ != source_.entry() &&
           weights_.dominators.dominates(openingBlock_, block);
}

BlockId Selector::closeFrameBefore(BlockId target) {
    const auto [closing, isNew] = closings_.try_emplace(target);
    if (!isNew) return closing->second;
    closing->second = function_.addBlock(weights_.of(openingBlock_), noLoop);
    const BlockId leaving = std::exchange(current_, closing->second);
    add(OpKind::AdjustStack).count = stackFrameSize_;
    jump(target);
    return std::exchange(current_, leaving);
}

void Selector::selectReturn(const ir::Instruction& instruction) {
    const ir::ValueType& type = source_.signature.result;
    if (!exit_) {
        exit_ = function_.addBlock(std::min(weights_.entry, weights_.of(source_.entry())), noLoop);
        // A caller that knows the function only as int (*)() reads a whole word.
        const bool isWidened = type.width == ir::Width::Byte && node_.isAddressTaken && !source_.isPinned;
        result_ = function_.newValue(isWidened ? 2 : ir::bytesOf(type.width));
    }
    if (!result_.empty()) {
        const bool hasValue = !instruction.operands().empty() && !instruction.operand(0).isUndefined();
        add(OpKind::Move, result_,
            hasValue ? extend(bytesOf(instruction.operand(0)), result_.size(), type.isSigned) : Bytes(result_.size()));
    }
    jump(isInLateFrame(sourceBlock_) ? closeFrameBefore(*exit_) : *exit_);
}

void Selector::selectExit() {
    if (!exit_) return;
    current_ = *exit_;
    position_.reset();
    if (stackFrameSize_ > 0 && openingBlock_ == source_.entry()) add(OpKind::AdjustStack).count = stackFrameSize_;
    Op& exit = add(OpKind::Return, {}, result_);
    exit.count = static_cast<int>(node_.callSites.size());
    if (!program_.hasFixedConvention(source_)) return;
    exit.site = &function_.sites.emplace_back();
    exit.site->convention = &program_.conventions.of(source_);
    if (!result_.empty()) exit.site->argumentPlaces = slice(exit.site->convention->results[0], 0, result_.size());
}

void Selector::checkStack() {
    ir::Symbol* handler = program_.module.find("__stack_overflow");
    if (!program_.options.isWholeProgram || !handler || ir::stacksOf(program_.module) != ir::Stacks::One) return;
    Storage& storage = program_.storage;
    const ir::Symbol* limit = program_.module.find("__stack_limit");
    Op& check = add(OpKind::CheckStack);
    check.left = limit ? Access{storage.place(limit), {}}.bytes(2)
                       : storage.addressOf(Byte::at(storage.symbolNamed("__stack_floor"), 0));
    check.site = &function_.sites.emplace_back();
    check.site->convention = &program_.conventions.of(*handler->asFunction());
}

bool Selector::mayReenter(const ir::Instruction& call) const {
    return !traits_.hasStackFrames && codegen::mayReenter(call, program_.calls);
}

Bytes Selector::selectCall(const ir::Instruction& instruction) {
    std::vector<Bytes> arguments;
    for (const ir::Value argument : instruction.operands().subspan(1))
        arguments.push_back(argument.isUndefined() ? Bytes() : bytesOf(argument));
    const ir::Function* callee = instruction.callee();
    if (callee && callee->hasBody() && !callee->isLeftAsWritten) dropUnreadBytes(arguments, *callee);
    const Convention& convention =
        callee ? program_.conventions.of(*callee) : program_.conventions.ofPointer(*instruction.signature);
    if (!callee) arguments.push_back(bytesOf(instruction.operand(0)));
    const std::vector<Bytes> results = call(convention, arguments);
    lastOp().site->mayReenter = mayReenter(instruction);
    lastOp().site->returnsTwice = callee && callee->returnsTwice;
    if (lastOp().site->returnsTwice) divisions_.clear();
    pointers_.clear();
    return extend(results.empty() ? Bytes() : results[0], ir::bytesOf(instruction.width()), false);
}

Bytes Selector::selectAssembly(const ir::Instruction& instruction) {
    std::vector<Bytes> arguments;
    for (const ir::Value argument : instruction.operands()) arguments.push_back(bytesOf(argument));
    const std::vector<Bytes> results = call(program_.conventions.ofText(instruction), arguments);
    lastOp().site->text = *instruction.text;
    lastOp().site->mayReenter = mayReenter(instruction);
    pointers_.clear();
    return results.empty() ? Bytes() : results[0];
}

// Arguments are cut to the size of their parameters.
std::vector<Bytes> Selector::call(const Convention& convention, const std::vector<Bytes>& arguments) {
    Op& op = add(OpKind::Call);
    CallSite& site = function_.sites.emplace_back();
    op.site = &site;
    site.convention = &convention;
    // A call by token returns within a page, which a separate object cannot count on. And the callee names each place
    // that it may return to, so in a library it would bring its callers along.
    const Options& options = program_.options;
    const double bytes = options.goal == Goal::Size ? tokenCallBytesForSize : tokenCallBytes;
    op.isHot = options.isWholeProgram && !options.isLibrary && pays(weight(), tokenCallSaving, bytes);
    for (size_t i = 0; i < std::min(arguments.size(), convention.parameters.size()); ++i) {
        const Bytes& places = convention.parameters[i];
        for (size_t k = 0; k < places.size() && !arguments[i].empty(); ++k) {
            if (places[k].isNone() || (k < arguments[i].size() && arguments[i][k].isNone())) continue;
            op.left.push_back(k < arguments[i].size() ? arguments[i][k] : Byte::constant(0));
            site.argumentPlaces.push_back(places[k]);
        }
    }
    std::vector<Bytes> results;
    for (const Bytes& places : convention.results) {
        results.push_back(function_.newValue(static_cast<int>(places.size())));
        appendBytes(op.results, results.back());
        appendBytes(site.resultPlaces, places);
    }
    return results;
}

std::vector<Bytes> Selector::callRoutine(std::string_view name, const std::vector<Bytes>& arguments) {
    const auto isQuad = [](const Bytes& argument) { return argument.size() > 4; };
    if (std::ranges::any_of(arguments, isQuad)) throw std::logic_error("a 64-bit operation was not lowered");
    return call(program_.conventions.ofRoutine(name), arguments);
}

}  // namespace elfc::codegen
