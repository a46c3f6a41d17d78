// Which member of a struct an access names.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace elfc::ir {

// Bytes `begin` to `end` of a struct.
struct MemberSpan {
    uint32_t tag = 0;  // a hash of the struct's name and size, equal in all files; 0 if no member is known
    uint16_t recordSize = 0;
    uint16_t begin = 0;
    uint16_t end = 0;

    int size() const { return end - begin; }
    bool isApartFrom(const MemberSpan& other) const {
        return tag && tag == other.tag && (end <= other.begin || other.end <= begin);
    }
    auto operator<=>(const MemberSpan&) const = default;  // NOLINT(modernize-use-nullptr): no pointer is meant
};

// Where an access stays in the outermost struct that its expression names, and in the last structs on the way from
// there. Two accesses never overlap if they lie apart in any one type.
struct Member : MemberSpan {
    std::array<MemberSpan, 2> inner = {};

    std::array<MemberSpan, 3> spans() const { return {*this, inner[0], inner[1]}; }
    const MemberSpan& innermost() const { return inner[1].tag ? inner[1] : inner[0].tag ? inner[0] : *this; }
    // The same way, taken further.
    Member then(const MemberSpan& span) const {
        if (!tag) return {span};
        if (!span.tag) return *this;
        if (!inner[0].tag) return {*this, {span}};
        return {*this, {innermost(), span}};
    }
    Member then(const Member& rest) const { return then(rest.spans()[0]).then(rest.inner[0]).then(rest.inner[1]); }
    bool isApartFrom(const Member& other) const {
        if (!tag || !other.tag) return false;
        return std::ranges::any_of(spans(), [&](const MemberSpan& own) {
            return std::ranges::any_of(other.spans(), [&](const MemberSpan& span) { return own.isApartFrom(span); });
        });
    }
    auto operator<=>(const Member&) const = default;  // NOLINT(modernize-use-nullptr): no pointer is meant
};

}  // namespace elfc::ir
