// The parts of objects in the points-to graph: how a pointer enters and leaves one, and which one an access touches.
#include "optimize/analysis/points_to.h"

namespace elfc::optimize {

using namespace ir;

bool PointsTo::staysIn(int target, const Member& member, int size) const {
    const Part& part = parts_[target];
    const int needed = member.tag ? member.recordSize : size;
    return needed == 0 ? part.isArray : needed <= part.room();
}

Part PointsTo::partTouched(int target, const Member& member, int size) const {
    Part part = parts_[staysIn(target, member, size) ? target : parts_[target].object];
    // A pointer to a single member has not moved. One to a whole variable may have, unless it has that variable's type.
    const bool isWholeObject = part == parts_[part.object];
    const bool isAtStart = !isWholeObject && !part.isArray && !part.member.tag;
    const uint32_t ownTag = isWhole(part) && symbols_[part.object] ? symbols_[part.object]->recordTag : 0;
    part.isArray = false;
    part.member = part.member.then(member);
    for (const MemberSpan& span : member.spans())
        if (span.tag && span.recordSize == part.size() && (isAtStart || span.tag == ownTag))
            return {part.object, part.begin + span.begin, part.begin + span.end, false, part.member};
    return part;
}

int PointsTo::targetFor(Part part, const Member& way) {
    if (part.room() == part.size()) part.member = {};  // all ways to it give one target
    const auto [entry, isNew] = partTargets_.try_emplace(part, static_cast<int>(parts_.size()));
    if (isNew) {
        parts_.push_back(part);
        ways_.push_back(way);
        symbols_.push_back(symbols_[part.object]);
    }
    return entry->second;
}

int PointsTo::targetAfter(const Step& step, int target) {
    const Part from = parts_[target];
    if (step.kind == Step::Kind::Leave) return from.object;
    if (step.kind == Step::Kind::Move) return from.isArray && staysIn(target, step.member, 0) ? target : from.object;
    const Global* global = symbols_[target] ? symbols_[target]->asGlobal() : nullptr;
    if (from.size() == 0 || (global && global->isLiteral) || partTargets_.size() >= mostParts) return from.object;
    Part part = partTouched(target, step.member, 0);
    part.isArray = step.isArray;
    return targetFor(part, staysIn(target, step.member, 0) ? ways_[target].then(step.member) : step.member);
}

void PointsTo::setStep(int node, Step step) {
    nodes_[node].step = static_cast<int>(steps_.size());
    steps_.push_back(std::move(step));
}

bool PointsTo::addTargets(Node& node, const ObjectSet& targets) {
    if (node.step == none) return node.targets.add(targets);
    Step& step = steps_[node.step];
    ObjectSet results;
    for (const int target : targets.membersNotIn(step.seen)) {
        const Symbol* symbol = symbols_[target];
        if (step.kind != Step::Kind::AsNumber)
            results.insert(targetAfter(step, target));
        else if (symbol ? symbol->isExposed || symbol->isPinned : target == outside)
            results.insert(target);
    }
    step.seen.add(targets);
    return node.targets.add(results);
}

}  // namespace elfc::optimize
