#include "codegen/share/items.h"

#include <utility>

namespace elfc::codegen {

void ItemEdits::insert(ItemPlace before, const std::vector<assemble::Item>& items) {
    std::vector<assemble::Item>& all = edits_[before.unit][before.item].before;
    all.insert(all.end(), items.begin(), items.end());
}

void ItemEdits::apply() {
    for (const auto& [unit, edits] : std::exchange(edits_, {})) {
        std::vector<assemble::Item>& items = list_.units[unit].items;
        std::vector<assemble::Item> edited;
        for (uint32_t i = 0; i < items.size(); ++i) {
            const auto edit = edits.find(i);
            if (edit != edits.end())
                edited.insert(edited.end(), edit->second.before.begin(), edit->second.before.end());
            if (edit == edits.end() || !edit->second.isRemoved) edited.push_back(std::move(items[i]));
        }
        items = std::move(edited);
    }
}

std::vector<std::optional<Weight>> weightsOfItems(const assemble::Unit& unit, const BlockWeights& weights) {
    std::optional<Weight> weight;
    const auto pass = [&](assemble::SymbolId label) {
        if (const auto found = weights.find(label); found != weights.end()) weight = found->second;
    };
    pass(unit.symbol);
    std::vector<std::optional<Weight>> byItem;
    for (const assemble::Item& item : unit.items) {
        if (const auto* label = std::get_if<assemble::Label>(&item)) pass(label->symbol);
        byItem.push_back(weight);
    }
    return byItem;
}

std::vector<int> countMentions(const assemble::List& list) {
    std::vector<int> counts(list.symbols().size());
    const auto count = [&](assemble::SymbolId symbol) { ++counts[object::indexOf(symbol)]; };
    for (const assemble::List::Equate& equate : list.equates) forEachMention(assemble::Word{equate.value}, count);
    for (const assemble::Unit& unit : list.units) {
        forEachMention(assemble::Word{unit.placement.fallsInto}, count);
        for (const assemble::Item& item : unit.items) forEachMention(item, count);
    }
    return counts;
}

bool isLabel(const assemble::Item& item, assemble::SymbolId symbol) {
    const auto* label = std::get_if<assemble::Label>(&item);
    return label && label->symbol == symbol;
}

}  // namespace elfc::codegen
