// Foreign entries, and frames on the second stack. An offset counts from the first byte of the arguments.
#include <algorithm>
#include <utility>

#include "codegen/abi/boundary.h"
#include "ir/edit.h"
#include "ir/stacks.h"

namespace elfc::codegen {

namespace {

// The caller may push the address of a wide result before it copies the value.
constexpr int roomForResultAddress = 2;
// The second stack may be as small as 223 bytes, so a larger frame goes there only when the function is re-entered.
constexpr int largestStackedFrame = 48;

}  // namespace

Boundary::FunctionRewriter::FunctionRewriter(Boundary& boundary, ir::Function& function, Frame frame, bool sharesStack)
    : boundary_(boundary),
      function_(function),
      frame_(std::move(frame)),
      sharesStack_(sharesStack),
      hasTextFrame_(boundary.textFrames_.contains(&function)),
      hasSecondStack_(boundary.abi_->facts().hasSecondStack),
      signature_(function.signature),
      body_(function.blocks()),
      builder_(function.entry()) {
    if (const auto entry = boundary.entries_.find(&function); entry != boundary.entries_.end())
        layout_ = &entry->second;
}

void Boundary::FunctionRewriter::run() {
    if (sharesStack_ && function_.isLeftAsWritten) keepStackAcrossSecondReturns();
    if (!layout_ && frame_.size == 0) return;
    const std::vector<ir::Instruction*> exits = instructionsOf(function_, ir::Op::Return);
    begin();
    replaceAddresses();
    for (ir::Instruction* exit : exits) leave(*exit);
    builder_.jump(body_.front());
    prologue_.insert(prologue_.end(), body_.begin(), body_.end());
    function_.keepBlocks(prologue_);
    std::erase_if(function_.locals, [this](const auto& local) { return frame_.offsets.contains(local.get()); });
    function_.compact();
}

ir::Block* Boundary::FunctionRewriter::addPrologueBlock() { return prologue_.emplace_back(function_.addBlock()); }

void Boundary::FunctionRewriter::begin() {
    const std::vector<ir::Instruction*> parameters = ir::parametersOf(function_);
    builder_ = ir::Builder(addPrologueBlock());
    builder_.position = function_.position;
    if (layout_) function_.signature = {{widthOf(layout_->result)}, {}};
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (layout_ && layout_->arguments[i].registers.empty()) continue;
        if (parameters[i]) parameters[i]->moveTo(builder_.block());
        if (!layout_) continue;
        if (parameters[i]) parameters[i]->index = static_cast<int>(function_.signature.parameters.size());
        function_.signature.parameters.push_back(signature_.parameters[i]);
    }
    if (layout_) {
        ir::Instruction* top = builder_.add(ir::Op::Parameter, ir::Width::Word);
        top->index = static_cast<int>(function_.signature.parameters.size());
        function_.signature.parameters.push_back({ir::Width::Word});
        top_ = top;
    } else {
        top_ = builder_.load(ir::Width::Word, boundary_.stackPointer());
    }
    frameTop_ = top_;
    if (hasSecondStack_) openFrame();
    if (layout_) receiveParameters(parameters);
}

void Boundary::FunctionRewriter::openFrame() {
    const bool prefersStatic = !hasTextFrame_ && frame_.size > largestStackedFrame;
    int depth = reserved_ = prefersStatic ? 0 : frame_.size;
    if (layout_ && layout_->wideResult != ForeignLayout::WideResult::None) {
        depth += roomForResultAddress + sizeInMemory(signature_.result);
        resultOffset_ = -depth;
        // Optimised code may build a struct there while it calls others.
        if (signature_.result.aggregateSize != 0 && !hasTextFrame_) reserved_ = depth;
    }
    if (!sharesStack_) {
        if (depth > boundary_.abi_->facts().stackMargin / 2) checkStack(builder_.offset(top_, -depth));
        return;
    }
    outerPointer_ = function_.addLocal("outer", 2);
    builder_.store(ir::Value::address(outerPointer_),
                   layout_ ? builder_.load(ir::Width::Word, boundary_.stackPointer()) : top_);
    ir::Value bottom = builder_.offset(top_, -reserved_);
    if (prefersStatic) bottom = chooseStaticFrame(bottom);
    builder_.store(boundary_.stackPointer(), bottom);
    checkStack(builder_.offset(bottom, reserved_ - depth));
}

// Gives the stack pointer that is left.
ir::Value Boundary::FunctionRewriter::chooseStaticFrame(ir::Value onStack) {
    ir::Global* memory = boundary_.module_.addGlobal(function_.name + ".frame", ir::Linkage::Internal);
    memory->size = frame_.size;
    staticFrameUsers_ = boundary_.module_.addGlobal(function_.name + ".users", ir::Linkage::Internal);
    staticFrameUsers_->size = 2;
    const ir::Value counter = ir::Value::address(staticFrameUsers_);
    const ir::Value users = builder_.load(ir::Width::Word, counter);
    builder_.store(counter, builder_.offset(users, 1));
    ir::Block* first = builder_.block();
    ir::Block* again = addPrologueBlock();
    ir::Block* join = addPrologueBlock();
    builder_.branch(users, again, join);
    ir::Builder stacked(again);
    const ir::Value lowered = stacked.offset(onStack, -frame_.size);
    stacked.jump(join);
    builder_ = ir::Builder(join);
    builder_.position = function_.position;
    frameTop_ = builder_.add(ir::Op::Phi, ir::Width::Word, {ir::Value::address(memory, frame_.size - 1), onStack},
                             {first, again});
    return builder_.add(ir::Op::Phi, ir::Width::Word, {onStack, lowered}, {first, again});
}

void Boundary::FunctionRewriter::checkStack(ir::Value lowest) {
    if (ir::stacksOf(boundary_.module_) == ir::Stacks::Switched) return;  // a task's second stack may lie anywhere
    if (boundary_.options_.isLibrary) return;
    ir::Block* overflow = addPrologueBlock();
    ir::Block* next = addPrologueBlock();
    boundary_.reportOverflow(overflow);
    // The difference is signed, so that a frame which wraps round address 0 is caught too.
    const ir::Value room = builder_.binary(ir::Op::Sub, lowest, boundary_.stackLimit());
    builder_.branch(builder_.compare(ir::Condition::SLt, room, ir::Value::constant(ir::Width::Word, 0)), overflow,
                    next);
    builder_ = ir::Builder(next);
    builder_.position = function_.position;
}

// Text may jump from one statement to another, so in its frame no address is kept from one to the next.
ir::Value Boundary::FunctionRewriter::addressAt(ir::Builder& builder, int offset) const {
    if (!hasTextFrame_) return builder.offset(top_, offset + (hasSecondStack_ ? 1 : 0));
    return builder.offset(builder.load(ir::Width::Word, boundary_.stackPointer()), reserved_ + 1 + offset);
}

void Boundary::FunctionRewriter::receiveParameters(const std::vector<ir::Instruction*>& parameters) {
    for (size_t i = 0; i < parameters.size(); ++i) {
        ir::Instruction* parameter = parameters[i];
        const ForeignLayout::Argument& place = layout_->arguments[i];
        if (!parameter || !place.registers.empty()) continue;
        const bool isBlock =
            signature_.parameters[i].aggregateSize != 0 || (signature_.isVariadic() && i + 1 == parameters.size());
        // In the foreign frame, a parameter's variable is the argument itself.
        const std::vector<ir::Instruction*> users(parameter->users().begin(), parameter->users().end());
        for (ir::Instruction* user : users) {
            const bool setsVariable = (user->op == ir::Op::Store || user->op == ir::Op::Copy) && user->block() &&
                                      user->operand(0).isAddress() && user->operand(0).offset() == 0;
            const auto variable = frame_.offsets.find(setsVariable ? user->operand(0).symbol() : nullptr);
            if (variable != frame_.offsets.end() && variable->second == place.offset) user->erase();
        }
        const bool isResult = isResultAddress(signature_, i);
        if (isResult ? layout_->wideResult == ForeignLayout::WideResult::ReturnedAddress : isBlock) {
            parameterAddresses_[parameter] = isResult ? resultOffset_ : place.offset;
            continue;
        }
        if (!parameter->users().empty())
            parameter->replaceUsesWith(builder_.load(parameter->width(), addressAt(builder_, place.offset)));
        parameter->erase();
    }
}

void Boundary::FunctionRewriter::replaceAddresses() {
    for (const ir::Block* block : body_) {
        for (ir::Instruction* user : *block) {
            for (const ir::Symbol*& object : user->objects)
                if (frame_.offsets.contains(object)) object = nullptr;
            for (size_t i = 0; i < user->operands().size(); ++i) {
                const ir::Value operand = user->operand(i);
                const auto local = frame_.offsets.find(operand.symbol());
                const auto parameter = parameterAddresses_.find(operand.instruction());
                if (local == frame_.offsets.end() && parameter == parameterAddresses_.end()) continue;
                ir::Builder builder(user->op == ir::Op::Phi ? user->blocks()[i]->terminator() : user);
                if (parameter != parameterAddresses_.end()) {
                    user->setOperand(i, addressAt(builder, parameter->second));
                } else {
                    const int offset = local->second + operand.offset();
                    user->setOperand(
                        i, hasTextFrame_ ? addressAt(builder, offset) : builder.offset(frameTop_, offset + 1));
                }
            }
        }
    }
    for (ir::Instruction* instruction : *body_.front())
        if (parameterAddresses_.contains(instruction)) instruction->erase();
}

void Boundary::FunctionRewriter::leave(ir::Instruction& exit) {
    using WideResult = ForeignLayout::WideResult;
    ir::Builder builder(&exit);
    const ir::Value value = exit.operands().empty() ? ir::Value() : exit.operand(0);
    const bool isLeftByText = value.instruction() && value.instruction()->op == ir::Op::Assembly;
    if (layout_ && !(isLeftByText && value.width() == widthOf(layout_->result))) {
        const ir::Width width = widthOf(layout_->result);
        ir::Value result = ir::Value::undefined(width);
        if (layout_->wideResult == WideResult::ReturnedAddress) {
            result = addressAt(builder, resultOffset_);
            if (!value.isUndefined()) builder.store(result, value);
        } else if (!value.isUndefined() && layout_->wideResult == WideResult::PassedAddress) {
            builder.store(builder.load(ir::Width::Word, addressAt(builder, 0)), value);
        } else if (!value.isUndefined()) {
            result = builder.resize(value, width, signature_.result.isSigned);
        }
        exit.setOperands(width == ir::Width::None ? std::vector<ir::Value>() : std::vector{result});
    }
    if (staticFrameUsers_) {
        const ir::Value counter = ir::Value::address(staticFrameUsers_);
        builder.store(counter, builder.offset(builder.load(ir::Width::Word, counter), -1));
    }
    if (outerPointer_)
        builder.store(boundary_.stackPointer(), builder.load(ir::Width::Word, ir::Value::address(outerPointer_)));
}

// longjmp skips the exits that would have raised the stack pointer again.
void Boundary::FunctionRewriter::keepStackAcrossSecondReturns() {
    for (ir::Instruction* call : instructionsOf(function_, ir::Op::Call)) {
        if (!call->callee() || !call->callee()->returnsTwice) continue;
        const ir::Value saved = ir::Value::address(function_.addLocal("saved", 2));
        ir::Builder before(call);
        before.store(saved, before.load(ir::Width::Word, boundary_.stackPointer()));
        ir::Builder after(call->next());
        after.store(boundary_.stackPointer(), after.load(ir::Width::Word, saved));
    }
}

}  // namespace elfc::codegen
