// What the code generator's target is put together from, besides the emitter.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "assemble/list.h"
#include "codegen/emit/foreign_abi.h"
#include "codegen/emit/target.h"
#include "codegen/share/share_sequences.h"
#include "cpu/z80/instructions.h"
#include "object/cpu.h"

namespace elfc::z80 {

constexpr int typicalCycles = 6;  // of an instruction

// dead_accumulator.cpp
// Whether A is sure to be overwritten before it is read, from that item on.
bool isAccumulatorDead(const std::vector<assemble::Item>& items, size_t at);

// foreign.cpp
std::unique_ptr<codegen::ForeignAbi> makeForeignAbi(const codegen::Target& target, object::Features features);

// hardware.cpp
std::optional<codegen::Convention> conventionOf(ir::Intrinsic intrinsic);
std::vector<assemble::Item> codeOf(ir::Intrinsic intrinsic, object::Features features, assemble::List& list);
int addHandlerEntry(const codegen::HandlerEntry& entry, object::Features features, assemble::List& list);

// sharing.cpp
std::unique_ptr<codegen::SharingRules> makeSharingRules();

// shorten.cpp
struct Jump {
    Mode condition;
    assemble::SymbolId target;
};
std::optional<Jump> asJump(const assemble::Instruction& instruction);
// `functions` are those that may be jumped to in place of a call and a return.
void shorten(std::vector<assemble::Item>& items, const std::set<assemble::SymbolId>& functions);

// stack_frames.cpp
// Gives the bytes of stack that the frame takes.
int moveFrameToStack(codegen::CompiledFunction& function, const codegen::StackFrame& frame);
// For code that runs with its caller's IX, and whose only part of the frame is the block of arguments.
void readArgumentsFromFrame(std::vector<assemble::Item>& items, assemble::SymbolId arguments);

// variables_in_code.cpp
void moveVariablesIntoCode(assemble::List& list, const codegen::MovableVariables& movable);

// target.cpp
std::unique_ptr<codegen::Target> makeTarget(object::Features features);

}  // namespace elfc::z80
