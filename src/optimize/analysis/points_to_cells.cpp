// The cells of the points-to graph, which hold what lies in memory. Each is made when something first reads or writes
// its bytes, and then gets what those begin with and what is copied there.
#include <algorithm>

#include "optimize/analysis/points_to.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr size_t mostCellsOfObject = 160;  // further parts count as the whole object
constexpr size_t mostExactParts = 4;       // at each end of a copy

}  // namespace

bool PointsTo::isWhole(const Part& part) const { return part.begin == 0 && part.end == parts_[part.object].end; }

bool PointsTo::mayOverlap(const Part& a, const Part& b) const {
    return (isWhole(a) || isWhole(b) || a.overlaps(b)) && !a.member.isApartFrom(b.member);
}

PointsTo::Cell PointsTo::cellOf(const Part& part) {
    Memory& memory = memories_[part.object];
    if (const auto known = std::ranges::find(memory.cells, part, &Cell::part); known != memory.cells.end())
        return *known;
    if (part != parts_[part.object] && memory.cells.size() >= mostCellsOfObject) return cellOf(part.object);
    const Cell cell{part, addNodes(1), addNodes(1)};
    flow(cell.written, cell.readable);
    for (const Cell& other : memory.cells) {
        if (!mayOverlap(part, other.part)) continue;
        flow(other.written, cell.readable);
        flow(cell.written, other.readable);
    }
    memory.cells.push_back(cell);
    if (Symbol* symbol = symbols_[part.object]; symbol && symbol->asGlobal())
        addInitialValue(*symbol->asGlobal(), cell);
    for (size_t i = 0; i < memory.copies.size(); ++i) addCopied(memory.copies[i], cell);
    return cell;
}

void PointsTo::addInitialValue(const Global& global, const Cell& cell) {
    const Part& part = cell.part;
    const auto isInCell = [&](int offset) {
        return offset >= part.begin && offset < part.end &&
               std::ranges::all_of(part.member.spans(), [&](const MemberSpan& span) {
                   if (!span.tag || span.tag != global.recordTag) return true;
                   return offset % span.recordSize >= span.begin && offset % span.recordSize < span.end;
               });
    };
    const bool wasInLibrary = std::exchange(isInLibrary_, !global.libraryName.empty());
    for (const Global::Pointer& pointer : global.pointers)
        if (isInCell(pointer.offset) || isInCell(pointer.offset + 1)) flowValue(pointer.target, cell.readable);
    isInLibrary_ = wasInLibrary;
    for (int offset = part.begin; offset < std::min<int>(part.end, static_cast<int>(global.bytes.size())); ++offset)
        if (global.bytes[offset] != 0 && isInCell(offset)) return flow(numberNode_, cell.readable);
}

void PointsTo::addCopied(Copied copied, const Cell& cell) {
    if (!cell.part.overlaps(copied.to)) return;
    const int shift = copied.from.begin - copied.to.begin;
    const Part source{copied.from.object, std::max(cell.part.begin, copied.to.begin) + shift,
                      std::min(cell.part.end, copied.to.end) + shift};
    flow(cellOf(source).readable, cell.readable);
}

// A copy keeps the members apart between those parts that it fills exactly. All else is mixed.
void PointsTo::connectCopy(StructCopy& copy, bool isSource, const Part& part) {
    std::vector<Part>& exact = isSource ? copy.sources : copy.destinations;
    const bool isExact = part.size() == copy.size && exact.size() < mostExactParts;
    if (isSource) {
        flow(cellOf(part).readable, copy.all);
        if (!isExact) flow(cellOf(part).readable, copy.mixed);
    } else {
        flow(isExact ? copy.mixed : copy.all, cellOf(part).written);
    }
    if (!isExact) return;
    exact.push_back(part);
    for (const Part& other : isSource ? copy.destinations : copy.sources) {
        const Copied copied = isSource ? Copied{part, other} : Copied{other, part};
        Memory& memory = memories_[copied.to.object];
        memory.copies.push_back(copied);
        for (const Cell& cell : std::vector(memory.cells)) addCopied(copied, cell);
    }
}

}  // namespace elfc::optimize
