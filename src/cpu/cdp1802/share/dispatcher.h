// The code behind `sep r9`: a dispatcher, and the shared sequences that it runs with R9 as the program counter.
//
// The byte after the `sep` is the low address of an entry in the dispatcher's page. That is a sequence, a long branch
// to one, or a long branch to another page's dispatcher, which takes one more byte. A sequence reads its operands
// through R3, and ends by running into the dispatcher's `sep r3`, which leaves R9 ready for the next call. D is lost on
// the way in. Nothing else changes, and the stack is not used.
#pragma once

#include <vector>

#include "assemble/list.h"
#include "codegen/machine/goal.h"
#include "codegen/share/dictionary.h"

namespace elfc::cdp1802 {

struct SharedSequence {
    std::vector<assemble::Instruction> body;  // a conditional branch in it leaves it
    codegen::Weight weight = 0;               // of all its calls
    bool isNear = false;                      // it should have a call of two bytes
};

struct Dispatcher {
    assemble::Value address;
    std::vector<std::vector<assemble::Item>> calls;  // for each sequence
};

// The calls of two and of three bytes.
std::vector<codegen::Dictionary::Tier> dispatcherTiers();
// The most used sequences must come first, and there must be no more than the tiers have room for.
Dispatcher addDispatcher(std::vector<SharedSequence> sequences, assemble::List& list);

}  // namespace elfc::cdp1802
