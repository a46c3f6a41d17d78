// An access through a pointer that always leads into the same member of a struct gets to name that member. If it leads
// into several of one struct, as `link = &node->left` and `&node->right` do, it names the bytes that hold them all.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "ir/edit.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class MemberFinder {
public:
    explicit MemberFinder(const PointsTo& source) : source_(source) {}

    std::optional<Member> wayTo(const Instruction& access) {
        const Value address = access.operand(0);
        if (access.op == Op::Copy || !address.instruction() || source_.mayBeNumber(address)) return std::nullopt;
        const int size = bytesTouchedBy(access);
        std::optional<Member> way;
        std::vector<int> scalars;
        for (const int target : source_.targetsOf(address).members()) {
            const Member& own = source_.wayTo(target);
            if (!own.tag && size > 0 && source_.partOf(target).size() == size) {
                scalars.push_back(target);
            } else if (!own.tag || !source_.staysIn(target, access.member, size) || (way && way->tag != own.tag)) {
                return std::nullopt;
            } else {
                way = !way || way == own ? own
                                         : Member{{own.tag, own.recordSize, std::min(way->begin, own.begin),
                                                   std::max(way->end, own.end)}};
            }
        }
        if (!way || scalars.empty()) return way;
        const auto joins = [&](int scalar) { return countAsMember(scalar, *way); };
        return way->recordSize > size && std::ranges::all_of(scalars, joins) ? std::optional(Member{MemberSpan(*way)})
                                                                             : std::nullopt;
    }

private:
    // The head of a list is no member, and too small to hold the struct. It can pass for one, if always for the same.
    bool countAsMember(int scalar, const MemberSpan& span) {
        return spansOfScalars_.try_emplace({scalar, span.tag}, span).first->second == span;
    }

    const PointsTo& source_;
    std::map<std::pair<int, uint32_t>, MemberSpan> spansOfScalars_;  // by object and tag
};

}  // namespace

bool noteMembers(Module& module, const PointsTo& source) {
    MemberFinder finder(source);
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (!function->libraryName.empty()) continue;  // it may get more callers
        for (Instruction* access : accessesOf(*function)) {
            const std::optional<Member> way = finder.wayTo(*access);
            if (way) access->member = way->then(access->member);
            changed |= way.has_value();
        }
    }
    return changed;
}

}  // namespace elfc::optimize
