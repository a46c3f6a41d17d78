// The IR's linkage and source positions, in the assembler's terms.
#pragma once

#include "assemble/list.h"
#include "ir/module.h"

namespace elfc::codegen {

inline object::Binding bindingOf(const ir::Symbol& symbol) {
    if (symbol.linkage == ir::Linkage::Internal) return object::Binding::Local;
    return symbol.linkage == ir::Linkage::Weak ? object::Binding::Weak : object::Binding::Exported;
}

// The position must have an origin.
inline assemble::Position positionIn(assemble::List& list, const ir::Position& position) {
    return list.position({position.origin->file, position.line, position.origin->function, position.column});
}

}  // namespace elfc::codegen
