// Decides where variables and static frames lie, and writes the units for them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "assemble/list.h"
#include "codegen/emit/options.h"
#include "codegen/emit/target.h"
#include "codegen/machine/machine_ir.h"
#include "codegen/machine/weights.h"

namespace elfc::codegen {

// The one object that an operand of an access points into. Null if that is not known, or if the operand is no address.
const ir::Symbol* objectReached(const ir::Instruction& access, size_t operand);

// How much of the two areas of static frames is taken. A function's frame lies above those of all that it calls.
struct FrameExtent {
    int near = 0;  // in the page
    int far = 0;

    void include(FrameExtent other);
};

class Storage {
public:
    Storage(const ir::Module& module, const Weights& weights, const Traits& traits, const Options& options,
            assemble::List& list);

    SymbolId symbolNamed(const std::string& cName) const;
    std::optional<SymbolId> page() const { return page_; }

    // Of a function, a global or a local that has been placed.
    Byte place(const ir::Symbol* symbol, int offset = 0) const;
    Bytes addressOf(Byte place) const;
    // The high byte that all addresses inside the object share, if they do.
    std::optional<Byte> pageOf(const ir::Symbol* symbol) const;
    // What the program must do first: the page is not in the file, so its variables get their values from code.
    const Op& pageInitialisation() const { return pageInitialisation_; }

    void placeLocals(const ir::Function& function, FrameExtent& extent);
    bool fitsNear(FrameExtent extent, int size) const;
    Byte frameStart(FrameExtent extent, bool isNear) const;
    void reserve(FrameExtent& extent, bool isNear, int size);
    Byte slotApart(int size);       // for a spilled value that is in no frame
    Byte argumentArea(int offset);  // for what a fixed convention has no registers for
    // The frames below `extent`, and the areas where any function may leave the arguments of a call.
    std::vector<SharedMemory> sharedMemory(FrameExtent extent, bool withArguments) const;
    StackFrame stackFrame(FrameExtent extent) const;  // without symbols, unless the CPU has stack frames
    Byte constantTable(const std::vector<uint8_t>& bytes);

    void writeUnits();
    std::set<SymbolId> movableVariables() const;

private:
    struct Home {
        Byte start;
        bool isInOnePage = false;
    };
    struct Usage {
        double direct = 0;   // accesses at fixed offsets, by weight, and each once more for its bytes
        Weight indexed = 0;  // the others
        bool isIndexed = false;
        bool isVolatile = false;
    };

    void measureUsage(const Weights& weights);
    void fillPage();
    void placeGlobals();
    void initialiseInPage(const ir::Global& global);
    assemble::Unit unitOf(const ir::Global& global) const;
    void writeArea(SymbolId symbol, int size, object::Placement placement);

    const ir::Module& module_;
    const Traits& traits_;
    const Options& options_;
    assemble::List& list_;
    std::unordered_map<const ir::Symbol*, Usage> usage_;
    std::unordered_map<const ir::Symbol*, Home> homes_;
    std::vector<SymbolId> aligned_;
    std::optional<SymbolId> page_;
    std::vector<const ir::Global*> inPage_;
    int pageGlobalsSize_ = 0;
    Op pageInitialisation_;
    SymbolId frames_;
    FrameExtent extent_;
    std::map<SymbolId, int> slotsApart_;  // with their sizes
    SymbolId arguments_;
    int argumentsSize_ = 0;
    std::map<std::vector<uint8_t>, SymbolId> tables_;
};

}  // namespace elfc::codegen
