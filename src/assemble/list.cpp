// The symbols and positions of an instruction list.
#include "assemble/list.h"

#include <utility>

namespace elfc::assemble {

SymbolId List::symbol(const std::string& symbolName) {
    auto [entry, isNew] = byName_.try_emplace(symbolName, static_cast<SymbolId>(symbols_.size()));
    if (isNew) symbols_.emplace_back().name = symbolName;
    return entry->second;
}

SymbolId List::newLabel() {
    symbols_.emplace_back();
    return static_cast<SymbolId>(symbols_.size() - 1);
}

void List::exportSymbol(SymbolId id, Binding binding) { symbols_[object::indexOf(id)].binding = binding; }

Position List::position(SourcePosition source) {
    positions_.push_back(std::move(source));
    return {static_cast<uint32_t>(positions_.size() - 1)};
}

}  // namespace elfc::assemble
