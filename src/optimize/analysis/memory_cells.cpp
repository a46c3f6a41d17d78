// The loads come first, and each makes a cell for its shape in every object that it may read. Then each store is
// matched against those cells: it misses one, fills it whole, or spoils it.
#include "optimize/analysis/memory_cells.h"

#include <algorithm>

#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// They keep the work for each access small.
constexpr size_t mostCellsInObject = 48;
constexpr size_t mostObjectsOfLoad = 8;
constexpr size_t mostTermsOfAddress = 48;

Range rangeOfInitialValues(const Global& global, int first, int last, int step, Width width) {
    Range all = Range::empty(width);
    const int written = global.pointers.empty() ? static_cast<int>(global.bytes.size()) : global.size;
    // All that follows the written part is like its first element.
    for (int offset = first; offset <= last && offset < std::max(first, written) + step; offset += step) {
        const std::optional<Value> value = initialValue(global, offset, width);
        if (!value || !value->isConstant()) return Range::full(width);
        all = all.join(Range::constant(width, value->bits()));
    }
    return all.isEmpty() ? Range::full(width) : all;
}

}  // namespace

MemoryCells::MemoryCells(const Module& module, const CallGraph& graph) : graph_(graph), pointsTo_(module, graph) {
    // A local is left out: it begins with whatever was there, which a store to a bit-field keeps.
    for (const Global* global : module.globals()) {
        const int object = pointsTo_.objectOf(global);
        if (isPrivate(*global) && pointsTo_.symbolOf(object) && !pointsTo_.escaped().contains(object) &&
            !pointsTo_.storedOutside().contains(object))
            followed_.insert(object);
    }
    std::vector<const Instruction*> accesses;
    for (const Function* function : module.functions())
        for (const Block* block : function->blocks())
            for (const Instruction* at : *block)
                if (isAccess(at->op)) accesses.push_back(at);
    for (const Instruction* access : accesses) noteRead(*access);
    for (const Instruction* access : accesses) noteWrite(*access);
}

const MemoryCells::Cells& MemoryCells::of(const Instruction* access) const {
    const auto found = cellsByAccess_.find(access);
    return found == cellsByAccess_.end() ? none_ : found->second;
}

MemoryCells::Overlap MemoryCells::overlapOf(const Shape& written, const Shape& read) {
    const bool isOneSize = written.size == read.size;
    if (written.offset && read.offset) {
        if (*written.offset + written.size <= *read.offset || *read.offset + read.size <= *written.offset)
            return Overlap::Never;
        return isOneSize && written.offset == read.offset ? Overlap::WholeOrNot : Overlap::Partly;
    }
    if (written.member.isApartFrom(read.member)) return Overlap::Never;
    const MemberSpan& member = read.member.innermost();
    const bool isOneMember = member.tag && written.member.innermost() == member && member.size() == read.size;
    return isOneSize && (isOneMember || (written.isAligned && read.isAligned)) ? Overlap::WholeOrNot : Overlap::Partly;
}

// An address counts as its offset in its object. `size` is a power of two.
bool MemoryCells::isMultiple(Value value, int size) const {
    std::vector<Value> terms{value};
    const auto require = [&](Value term) {
        if (std::ranges::find(terms, term) == terms.end()) terms.push_back(term);
    };
    for (size_t next = 0; next < terms.size() && size > 1; ++next) {
        const Instruction* source = terms[next].instruction();
        if (terms.size() > mostTermsOfAddress || terms[next].isUndefined()) return false;
        if (!source) {
            if (terms[next].bits() % size) return false;
        } else if (source->op == Op::Add || source->op == Op::Sub || source->op == Op::Phi || isResize(source->op)) {
            std::ranges::for_each(source->operands(), require);
        } else if (source->op == Op::Shl || source->op == Op::Mul) {
            const Value scale = source->operand(1);
            if (!scale.isConstant() || (source->op == Op::Mul ? scale.bits() : 1U << scale.bits() % 16) % size)
                require(source->operand(0));
        } else if (source->op == Op::And && source->operand(1).isConstant()) {
            if (source->operand(1).bits() % size) require(source->operand(0));
        } else if (source->op == Op::Parameter) {
            const CallGraph::Node& node = graph_[source->block()->function()];
            if (node.callSites.size() > mostTermsOfAddress || !hasOnlyMatchingCalls(node)) return false;
            for (const Instruction* call : node.callSites) require(call->operand(source->index + 1));
        } else {
            return false;
        }
    }
    return true;
}

MemoryCells::Shape MemoryCells::shapeOf(Value address, int size, Member member) const {
    return {size, address.isAddress() ? std::optional(address.offset()) : std::nullopt, isMultiple(address, size),
            member};
}

MemoryCells::Cells MemoryCells::cellsToRead(Value address, const Shape& shape) {
    const std::vector<int> objects = pointsTo_.targetsOf(address).members();
    if (objects.size() > mostObjectsOfLoad) return {};
    Cells numbers;
    for (const int object : objects) {
        if (!followed_.contains(object)) return {};
        std::vector<Cell>& cells = cellsByObject_[object];
        auto cell = std::ranges::find(cells, shape, &Cell::shape);
        if (cell == cells.end()) {
            if (cells.size() == mostCellsInObject) return {};
            const Global& global = *pointsTo_.symbolOf(object)->asGlobal();
            cell = cells.insert(cell, {shape, static_cast<int>(given_.size())});
            given_.push_back(rangeOfInitialValues(global, shape.offset.value_or(0),
                                                  shape.offset.value_or(global.size - shape.size),
                                                  shape.isAligned ? shape.size : 1, static_cast<Width>(shape.size)));
        }
        numbers.push_back(cell->number);
    }
    return numbers;
}

void MemoryCells::noteRead(const Instruction& access) {
    if (access.isVolatile) return;
    if (access.op == Op::Load && access.width() < Width::Quad)
        cellsByAccess_[&access] =
            cellsToRead(access.operand(0), shapeOf(access.operand(0), bytesOf(access.width()), access.member));
    if (access.op != Op::Copy) return;
    for (const int size : {1, 2})
        if (isMultiple(access.operand(1), size)) cellsToRead(access.operand(1), {size, std::nullopt, true, {}});
}

void MemoryCells::noteWrite(const Instruction& access) {
    if (access.op == Op::Load && !access.isVolatile) return;
    ObjectSet objects = pointsTo_.targetsOf(access.operand(0));
    if (access.op == Op::Copy && access.isVolatile) objects.add(pointsTo_.targetsOf(access.operand(1)));
    const bool isStore = access.op == Op::Store;
    const Shape shape =
        isStore ? shapeOf(access.operand(0), bytesOf(access.operand(1).width()), access.member) : Shape();
    for (const int object : objects.members()) {
        const auto cells = cellsByObject_.find(object);
        if (cells == cellsByObject_.end()) continue;
        for (const Cell& cell : cells->second) {
            const Overlap overlap = isStore ? overlapOf(shape, cell.shape) : Overlap::WholeOrNot;
            if (access.isVolatile || overlap == Overlap::Partly)
                giveUp(cell);
            else if (!isStore)
                noteBlockWrite(access, cell, sizeOf(pointsTo_.symbolOf(object)));
            else if (overlap == Overlap::WholeOrNot)
                cellsByAccess_[&access].push_back(cell.number);
        }
    }
}

void MemoryCells::noteBlockWrite(const Instruction& access, const Cell& cell, int objectSize) {
    const Value to = access.operand(0);
    const Value from = access.operand(1);
    const Value count = access.operand(2);
    const int size = cell.shape.size;
    const auto width = static_cast<Width>(size);
    const bool takesWholeElements = cell.shape.isAligned && isMultiple(to, size) && isMultiple(count, size);
    if (access.op == Op::Fill) {
        const bool fillsObject = to.isAddress() && to.offset() == 0 && count.isConstant(objectSize);
        if (!from.isConstant() || !(takesWholeElements || fillsObject)) return giveUp(cell);
        given_[cell.number] =
            given_[cell.number].join(Range::constant(width, from.bits() * 0x01010101 & maskOf(width)));
        return;
    }
    // The source's cells must be those that `noteRead` made, since a new one would miss the stores before this.
    const Shape element{size, std::nullopt, true, {}};
    if (!takesWholeElements || !isMultiple(from, size)) return giveUp(cell);
    for (const int object : pointsTo_.targetsOf(from).members()) {
        const auto cells = cellsByObject_.find(object);
        if (cells == cellsByObject_.end()) return giveUp(cell);
        const auto source = std::ranges::find(cells->second, element, &Cell::shape);
        if (source == cells->second.end()) return giveUp(cell);
        transfers_.push_back({source->number, cell.number});
    }
}

void MemoryCells::giveUp(const Cell& cell) { given_[cell.number] = Range::full(static_cast<Width>(cell.shape.size)); }

}  // namespace elfc::optimize
