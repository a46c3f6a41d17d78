// Matches the sums in front of an access against the member that it names.
#include "optimize/analysis/members.h"

#include <algorithm>

#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr size_t mostSums = 12;

bool feedsOnlyMemberAddresses(const Instruction& sum, size_t depth) {
    return depth < mostSums && std::ranges::all_of(sum.users(), [&](const Instruction* user) {
               const auto isSum = [&](Value operand) { return operand.instruction() == &sum; };
               if (std::ranges::any_of(user->operands().subspan(1), isSum)) return false;
               if (user->member.tag) return memberAddressOf(*user).has_value();
               return isPlainSum(user) && feedsOnlyMemberAddresses(*user, depth + 1);
           });
}

}  // namespace

bool isPlainSum(const Instruction* instruction) {
    return instruction && instruction->op == Op::Add && !isMemberMark(*instruction) &&
           !instruction->operand(1).isAddress();
}

bool isStructMark(const Instruction& instruction) {
    return isMemberMark(instruction) && !instruction.isInArray &&
           instruction.member.size() == instruction.member.recordSize;
}

std::optional<MemberAddress> memberAddressOf(const Instruction& user) {
    const Member& member = user.member;
    if (!member.tag) return std::nullopt;
    const bool isMark = isMemberMark(user);
    if (isStructMark(user)) return std::nullopt;
    const bool mayIndex = isMark ? user.isInArray : bytesTouchedBy(user) < member.end - member.begin;
    MemberAddress address{user.operand(0), {}};
    int offset = 0;
    int offsetAfterIndex = 0;  // of the sums that follow the first index
    int unscaledIndices = 0;
    while (isPlainSum(address.record.instruction())) {
        Instruction* sum = address.sums.emplace_back(address.record.instruction());
        const std::optional<WithConstant> scaled = withConstant(Op::Mul, sum->operand(1));
        if (sum->operand(1).isConstant()) {
            offset += sum->operand(1).offset();
        } else {
            unscaledIndices += !scaled;
            if (!mayIndex || unscaledIndices > 1 || (scaled && scaled->constant.isConstant(member.recordSize)))
                return std::nullopt;
            offsetAfterIndex = offset;
        }
        if (address.sums.size() > mostSums) return std::nullopt;
        address.record = sum->operand(0);
    }
    if (address.record.isAddress()) offset += address.record.offset();
    if (offset - offsetAfterIndex < member.begin) return std::nullopt;  // it was indexed before it reached the member
    const int last = !mayIndex ? member.begin : member.end - (isMark ? 0 : bytesTouchedBy(user));
    address.offsetInMember = offset - member.begin;
    return offset >= member.begin && offset <= last ? std::optional(address) : std::nullopt;
}

bool isOnlyInMemberAddresses(const Instruction& sum) { return isPlainSum(&sum) && feedsOnlyMemberAddresses(sum, 0); }

int bytesTouchedBy(const Instruction& access) {
    if (access.op == Op::Load) return bytesOf(access.width());
    if (access.op == Op::Store) return bytesOf(access.operand(1).width());
    return access.operand(2).isConstant() && access.operand(2).bits() < 0x4000 ? access.operand(2).offset() : 0;
}

}  // namespace elfc::optimize
