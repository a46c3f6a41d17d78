// What passes over finished instruction lists have in common.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "assemble/list.h"
#include "codegen/machine/goal.h"
#include "codegen/share/repeats.h"

namespace elfc::codegen {

struct ItemPlace {
    uint32_t unit = 0;
    uint32_t item = 0;
};

// Changes that wait, so that places stay valid meanwhile.
class ItemEdits {
public:
    explicit ItemEdits(assemble::List& list) : list_(list) {}

    void insert(ItemPlace before, const std::vector<assemble::Item>& items);  // after earlier insertions there
    void remove(ItemPlace place) { edits_[place.unit][place.item].isRemoved = true; }
    void apply();

private:
    struct Edit {
        std::vector<assemble::Item> before;
        bool isRemoved = false;
    };

    assemble::List& list_;
    std::map<uint32_t, std::map<uint32_t, Edit>> edits_;
};

// Numbers things, the same one always alike.
template <typename Key>
class Tokens {
public:
    Token of(const Key& key) { return tokens_.try_emplace(key, static_cast<Token>(tokens_.size() + 1)).first->second; }

private:
    std::map<Key, Token> tokens_;
};

template <typename Item, typename Visit>
void forEachValue(Item& item, Visit visit) {
    if (auto* instruction = std::get_if<assemble::Instruction>(&item))
        for (auto& operand : instruction->operands) visit(operand);
    if (auto* word = std::get_if<assemble::Word>(&item)) visit(word->value);
    if (auto* byte = std::get_if<assemble::Byte>(&item)) visit(byte->value);
}

template <typename Visit>
void forEachMention(const assemble::Item& item, Visit visit) {
    forEachValue(item, [&](assemble::Value value) {
        if (!value.isConstant()) visit(value.symbol);
    });
}

using BlockWeights = std::map<assemble::SymbolId, Weight>;  // by label
// By item: the weight of the last label up to it that has one, or else of the unit's own symbol.
std::vector<std::optional<Weight>> weightsOfItems(const assemble::Unit& unit, const BlockWeights& weights);

// By symbol. Assembly text is not read.
std::vector<int> countMentions(const assemble::List& list);
bool isLabel(const assemble::Item& item, assemble::SymbolId symbol);

}  // namespace elfc::codegen
