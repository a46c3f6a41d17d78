// What the code generator is told, and what it gives back.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assemble/list.h"
#include "codegen/emit/stress.h"
#include "codegen/machine/goal.h"
#include "codegen/share/share_sequences.h"
#include "ir/profile/sites.h"

namespace elfc::codegen {

// A variable in this section is neither stored nor cleared.
constexpr std::string_view unclearedSection = ".noinit";
// The body of the interrupt handler NAME is the function NAME with this suffix. Its entry gets the plain name.
constexpr std::string_view handlerBodySuffix = ".handler";

struct Options : Tradeoff {
    // A separate object can be put anywhere by another linker, so its code knows nothing about pages.
    bool isWholeProgram = true;
    bool hasForeignObjects = false;  // a whole program will be linked with code that the compiler cannot see
    // Programs take only parts of it, so those share no code; and its callers leave it enough of the second stack.
    bool isLibrary = false;
    bool keepsVariablesInCode = false;   // in the operands of instructions, which must lie in RAM
    int sparePadding = 3072;             // bytes of RAM that may be left unused to put arrays at the start of pages
    uint16_t foreignSupportAddress = 0;  // where the foreign ABI's own start-up code keeps what its code expects
    SharingRoom sharing;
    std::vector<std::string_view> runtimeSources;  // read for their `;! routine` lines
    std::ostream* trace = nullptr;                 // gets the machine IR of each function, with its registers
    ir::Sites* sites = nullptr;                    // gets every function, and the code is marked with them
    bool verifies = false;                         // checks the machine IR after each step
    Stress stress;
};

struct Program {
    assemble::List list;
    int deepestStack = 0;  // in bytes, with each cycle of calls counted once
    bool hasRecursion = false;
    bool usesRestarts = false;
    bool usesPage = false;  // start-up must point the page register at __page
    // With a profile: the routines that are called often enough to be worth the bytes of their quick forms.
    std::optional<std::vector<std::string>> busyRoutines;
};

}  // namespace elfc::codegen
