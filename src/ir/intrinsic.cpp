// The names of the intrinsic functions. One that ends in `_` is followed by its number.
#include "ir/intrinsic.h"

#include <array>
#include <charconv>
#include <string_view>

#include "ir/module.h"

namespace elfc::ir {
namespace {

constexpr auto intrinsicNames = std::to_array<std::string_view>(
    {"__port_in_", "__port_out_", "__port_read", "__port_write", "__disable_interrupts", "__enable_interrupts",
     "__wait_for_interrupt", "__enter_critical", "__leave_critical", "__write_q", "__read_q", "__read_ef_"});

}  // namespace

std::optional<Intrinsic> intrinsicOf(const Function& function) {
    const std::string& name = function.name;
    if (function.hasBody() || !name.starts_with("__")) return std::nullopt;
    for (size_t i = 0; i < intrinsicNames.size(); ++i) {
        if (!name.starts_with(intrinsicNames[i])) continue;
        Intrinsic intrinsic{static_cast<Intrinsic::Kind>(i)};
        std::from_chars(name.data() + intrinsicNames[i].size(), name.data() + name.size(), intrinsic.number);
        if (nameOf(intrinsic) == name) return intrinsic;
    }
    return std::nullopt;
}

std::string nameOf(Intrinsic intrinsic) {
    const std::string name(intrinsicNames[static_cast<size_t>(intrinsic.kind)]);
    return name.ends_with('_') ? name + std::to_string(intrinsic.number) : name;
}

}  // namespace elfc::ir
