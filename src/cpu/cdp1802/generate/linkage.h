// How functions are entered and left.
//
// A cold call goes through the system's SCRT: three bytes and 66 cycles. A hot call takes 16 cycles: it passes a token,
// the low address of a jump back, and all of a function's jumps back share a page with its exit, so `plo r3` returns.
// From the 1804 on, `scal` and `sret` make every call in four bytes and 18 cycles, and only foreign code needs SCRT.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "codegen/emit/target.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/share/flow.h"

namespace elfc::cdp1802 {

class Linkage {
public:
    explicit Linkage(object::Features features);

    // Each appends a call. X must be 2 for the first, which is a `scal` where there is one.
    void callWithToken(codegen::SymbolId function, codegen::Weight weight, assemble::List& list,
                       std::vector<assemble::Item>& items);
    void callByScrt(codegen::SymbolId function, std::vector<assemble::Item>& items);
    codegen::SymbolId pointerCaller(assemble::List& list);  // calls the function whose address is in RF

    // For the passes that read finished code.
    void mark(codegen::SymbolId begin, const MarkedCall& call) { markedCalls_[begin] = call; }
    const MarkedCalls& markedCalls() const { return markedCalls_; }

    void finish(std::span<codegen::CompiledFunction> functions, assemble::List& list);

private:
    struct WayBack {
        codegen::SymbolId token;
        codegen::SymbolId target;
        codegen::Weight weight;
    };
    struct Callers {
        std::optional<codegen::SymbolId> tokenEntry;
        std::vector<WayBack> waysBack;
        bool useScrt = false;
    };

    void addEntryAndExit(codegen::CompiledFunction& function, assemble::List& list);
    static void addExtendedEntryAndExit(codegen::CompiledFunction& function);

    bool usesScal_;
    std::map<codegen::SymbolId, Callers> callers_;
    std::optional<codegen::SymbolId> pointerCaller_;
    MarkedCalls markedCalls_;
};

// Jumps to the address in RF, and changes RD.
std::vector<assemble::Item> jumpThroughLeafPair(assemble::List& list);

// A branch to another unit: long, or left to the linker where long branches are forbidden. `opcode` is the short one.
assemble::Instruction farBranch(Opcode opcode, codegen::SymbolId target, object::Features features);
// A branch that the linker makes short where it can.
assemble::Instruction jumpTo(Opcode opcode, codegen::SymbolId target, codegen::Weight weight);

}  // namespace elfc::cdp1802
