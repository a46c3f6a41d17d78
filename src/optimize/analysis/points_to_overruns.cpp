// Programs lead a pointer out of an array in a struct, and on to the members beside it. Where one shows a sign of that,
// every pointer into that array may also point anywhere in its object.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "ir/rewrite/rewrite.h"
#include "optimize/analysis/aliases.h"
#include "optimize/analysis/apparent_bounds.h"
#include "optimize/analysis/points_to.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int mostOffsets = 8;
constexpr int deepestCalls = 8;

// Without a loop, a function can take no number for a size.
class WalkingFunctions {
public:
    bool mayWalk(const Instruction& user) {
        const Function* callee = user.callee();
        if (!callee || !callee->hasBody())
            return user.op == Op::Call || user.op == Op::Assembly || isBlockAccess(user.op);
        if (const auto known = answers_.find(callee); known != answers_.end()) return known->second;
        if (depth_ == deepestCalls) return true;
        answers_[callee] = true;  // for recursion
        ++depth_;
        bool walks = hasCycle(*callee);
        for (const Block* block : callee->blocks())
            for (const Instruction* at : *block) walks = walks || mayWalk(*at);
        --depth_;
        return answers_[callee] = walks;
    }

private:
    std::unordered_map<const Function*, bool> answers_;
    int depth_ = 0;
};

class OverrunFinder {
public:
    OverrunFinder(const Module& module, const PointsTo& source) : source_(source), bounds_(module) {}

    const ObjectSet& arrays() const { return arrays_; }

    void inspect(Instruction& user) {
        if (user.op == Op::Compare || (user.op == Op::Sub && user.isNumber)) {
            inspectComparison(user.operand(0), user.operand(1));
            inspectComparison(user.operand(1), user.operand(0));
        } else if (isStructMark(user)) {
            needRoom(user.operand(0), user.member.recordSize);
        } else if (isLoadOrStore(user.op) && !memberAddressOf(user)) {
            needRoom(user.operand(0), bytesTouchedBy(user));
        } else if (isPlainSum(&user) && !isOnlyInMemberAddresses(user)) {
            needRoom(&user, 0);
        } else if (user.op == Op::Call || isBlockAccess(user.op)) {
            inspectSizes(user);
        }
    }

private:
    std::vector<int> arraysOf(Value pointer) const {
        if (!pointer.instruction()) return {};
        std::vector<int> targets = source_.sourcesOf(pointer).members();
        std::erase_if(targets, [&](int target) { return !source_.partOf(target).isArray; });
        return targets;
    }

    // The bytes of its array that seem to lie before the pointer, or that it has stepped back over.
    int distanceOf(Value pointer) {
        int distance = 0;
        for (int step = 0; step < mostOffsets && isPlainSum(pointer.instruction()); ++step) {
            const Value added = pointer.instruction()->operand(1);
            distance += added.isConstant() ? added.offset() : bounds_.of(added).value_or(0);
            pointer = pointer.instruction()->operand(0);
        }
        const Instruction* mark = pointer.instruction();
        const std::optional<MemberAddress> start = mark && mark->isInArray ? memberAddressOf(*mark) : std::nullopt;
        return distance + (start ? start->offsetInMember : 0);
    }

    void needRoom(Value pointer, int bytes) {
        const std::vector<int> arrays = arraysOf(pointer);
        const int distance = arrays.empty() ? 0 : distanceOf(pointer);
        for (const int array : arrays)
            if (std::max({distance + bytes, -distance, bytes}) > source_.partOf(array).room()) arrays_.insert(array);
    }

    // As in `write(file, record.name, sizeof record)`, or with a size and a count.
    void inspectSizes(const Instruction& user) {
        const std::string_view name = user.callee() ? user.callee()->libraryName : std::string_view();
        // These take a character first.
        const size_t firstSize = user.op == Op::Fill ? 2 : name == "memset" || name.ends_with("chr") ? 3 : 1;
        const std::span<const Value> operands = user.operands();
        const bool isSurelySize = user.op != Op::Call || !name.empty();
        for (const Value pointer : operands) {
            for (const int array : arraysOf(pointer)) {
                const int recordSize = std::max<int>(source_.wayTo(array).recordSize, 1);
                const int64_t room = source_.partOf(array).room() - (isSurelySize ? distanceOf(pointer) : 0);
                int64_t before = 1;
                for (const Value size : operands.subspan(std::min(firstSize, operands.size()))) {
                    const Value known = constantIn(size);
                    if (!known.isConstant()) {
                        before = 1;
                        continue;
                    }
                    const auto bytes = static_cast<int64_t>(known.bits() & maskOf(Width::Word));
                    const int64_t total = bytes * std::max<int64_t>(std::exchange(before, bytes), 1);
                    if (total > room && (isSurelySize || total <= recordSize || total % recordSize == 0) &&
                        walkers_.mayWalk(user))
                        arrays_.insert(array);
                }
            }
        }
    }

    // As in `p < &cpu.last`, where only leaving its array can bring `p` there.
    void inspectComparison(Value pointer, Value bound) {
        if (!bound.instruction() && !bound.isAddress()) return;
        const ObjectSet& bounds = source_.sourcesOf(bound);
        for (const int array : arraysOf(pointer)) {
            if (bounds.contains(array)) continue;
            const Part& own = source_.partOf(array);
            for (const int target : bounds.membersNotIn(source_.sourcesOf(pointer))) {
                const Part& other = source_.partOf(target);
                const bool isApart = !own.overlaps(other) || own.member.isApartFrom(other.member);
                if (other.object == own.object && (target == own.object || (isApart && other.begin != own.end)))
                    arrays_.insert(array);
            }
        }
    }

    const PointsTo& source_;
    ApparentBounds bounds_;
    WalkingFunctions walkers_;
    ObjectSet arrays_;
};

}  // namespace

void PointsTo::followOverruns(const Module& module) {
    if (std::ranges::none_of(parts_, &Part::isArray)) return;
    OverrunFinder finder(module, *this);
    const ObjectSet& arrays = finder.arrays();
    for (ObjectSet followed; !hasGivenUp_; solve()) {
        for (const Function* function : module.functions()) {
            if (!function->libraryName.empty()) continue;
            for (const Block* block : function->blocks())
                for (Instruction* user : *block) finder.inspect(*user);
        }
        if (!followed.add(arrays)) return;
        for (int node = 0; node < std::ssize(nodes_); ++node) {
            if (!nodes_[node].targets.intersects(arrays)) continue;
            for (const int target : nodes_[node].targets.members())
                if (arrays.contains(target)) nodes_[node].targets.insert(parts_[target].object);
            enqueue(node);
        }
    }
}

}  // namespace elfc::optimize
