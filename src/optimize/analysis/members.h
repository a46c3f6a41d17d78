// How the front end writes the address of a member, and the parts of objects that such addresses lead to.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "ir/module.h"

namespace elfc::optimize {

// Bytes `begin` to `end` of one object of PointsTo.
struct Part {
    int object = 0;
    int begin = 0;
    int end = 0;
    bool isArray = false;    // a pointer may step through it
    ir::Member member = {};  // if the bytes hold several structs: the part is only this member of each

    int size() const { return end - begin; }
    int room() const { return member.tag ? member.innermost().size() : size(); }  // for one pointer
    bool overlaps(const Part& other) const { return begin < other.end && other.begin < end; }
    auto operator<=>(const Part&) const = default;  // NOLINT(modernize-use-nullptr): no pointer is meant
};

// The sums that lead from the address of a struct to a place inside one of its members.
struct MemberAddress {
    ir::Value record;                    // if it is constant, the front end has folded offsets into it
    std::vector<ir::Instruction*> sums;  // the last comes first
    int offsetInMember = 0;              // if every index is 0
};

bool isPlainSum(const ir::Instruction* instruction);    // of a pointer and a number
bool isStructMark(const ir::Instruction& instruction);  // it names all of a struct, as a conversion's does

// Of an access or a mark that names a member. Nothing if the sums may also step from one struct to another.
std::optional<MemberAddress> memberAddressOf(const ir::Instruction& user);
bool isOnlyInMemberAddresses(const ir::Instruction& sum);

int bytesTouchedBy(const ir::Instruction& access);  // 0 if it is not known

}  // namespace elfc::optimize
